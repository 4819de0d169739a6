//! The player's files: saved games, the history, the settings and puzzle progress.
//!
//! Only `disk` and `line_saver` touch files; the rest is pure.

pub mod disk;
pub mod line_saver;
pub mod record;
pub mod request;
