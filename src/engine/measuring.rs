//! What the benchmark needs of Pop Out and of the clock, which the public API does not have.

use std::time::Duration;

use super::opponent::{Choice, Opponent};
use super::pop_out;
use crate::rules::{Game, MoveError, Rules, Shape};

/// The same board under the rules of Pop Out.
pub const fn pop_out(shape: Shape) -> Shape {
    shape.with_rules(Rules::PopOut)
}

/// Makes the computer's move, of whatever kind.
pub fn play(game: &mut Game, choice: Choice) -> Result<(), MoveError> {
    game.make(choice.played())
}

/// The same opponent with `remaining` on a clock that has no increment.
pub const fn with_clock(opponent: Opponent, remaining: Duration) -> Opponent {
    opponent.with_clock(remaining, Duration::ZERO)
}

/// The sequences of `length` drops and pops from the empty board, where only a line ends a game.
pub fn count_sequences(shape: Shape, length: usize) -> u64 {
    pop_out::count_sequences(shape, length)
}
