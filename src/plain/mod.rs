//! Line mode: the game as prompts and answers, for pipes, screen readers and slow links.

mod analysis;
mod coaching;
mod console;
mod exercises;
mod game;
mod grid;
mod inbox;
mod narration;
mod questions;
pub mod report;
mod time;
pub mod waiting;
mod words;

pub use analysis::analyse;
pub use console::converse;
pub use exercises::take_course;
pub use game::{classic, new_series, play, resume};
