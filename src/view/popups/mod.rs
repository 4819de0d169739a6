//! Draws the pop-ups of `app::popups`.

pub mod help;
pub mod move_string;
