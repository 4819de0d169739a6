//! Line mode: the game as prompts and answers, for pipes, screen readers and slow links.

mod analysis;
mod classic;
mod coaching;
mod console;
mod game;
mod grid;
mod inbox;
pub mod judging;
mod lessons;
mod narration;
pub mod progress;
mod puzzles;
mod questions;
mod review;
mod time;
mod words;

pub use analysis::analyse;
pub use classic::classic;
pub use console::converse;
pub use game::{new_series, play, resume};
pub use lessons::lessons;
pub use puzzles::puzzles;
pub use review::review;
