//! Draws the pop-ups of `app::popups`.

pub mod full_text;
pub mod help;
pub mod move_string;
