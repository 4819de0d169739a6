//! The yes-or-no questions that puzzles put to the solver. Each is one null-window search.

use crate::engine::{Limits, Score, SolveError, Solver};
use crate::rules::{Column, Game, Outcome};

/// The least score with which the side to move wins within `discs` of its own, 1 or more.
pub fn win_within(game: &Game, discs: usize) -> Score {
    let soonest = (game.shape().cells() + 1 - game.moves().len()) / 2;
    Score((soonest + 1).saturating_sub(discs).max(1) as i32)
}

/// The least score with which a side denies the other one `target`.
pub fn denial(target: Score) -> Score {
    Score(1 - target.value())
}

/// Whether playing `column` is worth at least `target` to the side that plays it.
pub fn achieves(
    solver: &mut Solver,
    game: &Game,
    column: Column,
    target: Score,
    limits: &Limits,
) -> Result<bool, SolveError> {
    let next = game.after(column)?;
    Ok(match next.outcome() {
        Some(Outcome::Win(_)) => win_within(game, 1) >= target,
        Some(Outcome::Tie) => Score::DRAW >= target,
        None => !solver.reaches(&next, denial(target), limits)?,
    })
}
