//! What is kept of a person's play in a finished game: accuracy, errors by kind, and mistakes.
//!
//! It agrees with the review, but proves only results and not scores, which is much quicker.

mod judge;
mod tally;

use crate::rules::{Column, Game};
pub use judge::Judge;
pub use tally::{ErrorKind, Tally};

/// A move that is proven to give away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The position before the move.
    pub game: Game,
    pub played: Column,
    /// Every move that is proven to keep the result, from left to right.
    pub accepted: Vec<Column>,
    /// How many discs of the winner ahead lay the win that was missed or allowed, whichever was nearer.
    pub depth: usize,
    /// Whether the result to keep was a win. Otherwise it was a draw.
    pub was_winning: bool,
}

/// All that was proven of the judged moves of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    pub tally: Tally,
    /// The last in the game comes first.
    pub mistakes: Vec<Mistake>,
}

#[cfg(test)]
mod tests;
