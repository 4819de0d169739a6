//! The scores about which puzzles ask the solver.

use crate::engine::Score;
use crate::rules::Game;

/// The least score with which the side to move wins within `discs` of its own, 1 or more.
pub fn win_within(game: &Game, discs: usize) -> Score {
    let soonest = (game.shape().cells() + 1 - game.moves().len()) / 2;
    Score((soonest + 1).saturating_sub(discs).max(1) as i32)
}

/// The least score with which a side denies the other one `target`.
pub fn denial(target: Score) -> Score {
    Score(1 - target.value())
}
