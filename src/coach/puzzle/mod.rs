//! Puzzles: positions in which exactly one line wins fastest, and a player's way through them.

mod attempt;
mod collection;
mod id;
mod rating;
mod refutation;
mod sitting;
mod standing;
mod theme;
mod words;

pub use attempt::{Attempt, Phase};
pub use collection::{Day, Puzzle};
pub use id::PuzzleId;
pub use rating::Rating;
pub use refutation::{Refutation, Slip};
pub use sitting::Sitting;
pub use standing::{PuzzleResult, Standing};
pub use theme::Theme;

#[cfg(test)]
mod tests;
