//! Puzzles: positions in which exactly one line wins fastest, and a player's progress through them.

mod attempt;
mod collection;
mod id;
mod progress;
mod rating;
mod refutation;
mod run;
mod theme;

pub use attempt::{Attempt, Phase};
pub use collection::{Day, Puzzle};
pub use id::PuzzleId;
pub use progress::{PuzzleProgress, PuzzleResult};
pub use rating::Rating;
pub use refutation::{Refutation, WrongMove};
pub use run::PuzzleRun;
pub use theme::Theme;

#[cfg(test)]
mod tests;
