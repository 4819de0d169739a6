//! What the solver asks of a search, whichever way it holds the board.

use super::watch::{Stopped, Watch};
use crate::rules::Game;

/// Decides on which side of a target a score lies, for games of one shape.
///
/// A prover keeps what it has proved from one call to the next.
pub trait Prover: Send {
    /// A bound on the score of an unfinished game, for the side to move.
    ///
    /// A result of `target` or more is a lower bound, and a smaller one is an upper bound.
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        threads: usize,
        watch: &Watch,
    ) -> Result<i32, Stopped>;
}
