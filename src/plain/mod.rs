//! Line mode: the game as prompts and answers, for pipes, screen readers and slow links.

mod classic;
mod coaching;
mod console;
mod game;
mod grid;
pub mod progress;
mod puzzles;
mod remote;
mod review;
mod series;
mod thinker;
mod words;

pub use classic::classic;
pub use console::converse;
pub use puzzles::puzzles;
pub use remote::remote;
pub use review::review;
pub use series::{resume, series};
