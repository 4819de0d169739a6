//! Proves that a position is a defence: one move draws, and each of the others soon loses.

use crate::coach::tactics;
use crate::engine::{Limits, Score, SolveError, Solver};
use crate::learn::puzzle::Puzzle;
use crate::rules::{Column, Game};

/// With fewer discs on the board, a draw takes too long to prove.
const MIN_DISCS: usize = 16;
/// The fewest moves that must not lose at once, so that there is something to work out.
const MIN_CHOICES: usize = 3;

/// The defence in `game`, if the wrong move that lasts longest loses to exactly `depth` discs.
pub fn find(solver: &mut Solver, game: &Game, depth: usize) -> Result<Option<Puzzle>, SolveError> {
    let choices = game.open_columns().filter(|&it| tactics::is_safe(game, it));
    if game.ply() < MIN_DISCS || choices.count() < MIN_CHOICES {
        return Ok(None);
    }
    let [key] = lasting(solver, game, depth)?[..] else {
        return Ok(None);
    };
    let is_defence = lasting(solver, game, depth - 1)?.len() > 1
        && solver.reaches(game, Score::DRAW, &Limits::none())?
        && !solver.reaches(game, Score(1), &Limits::none())?;
    Ok(is_defence.then(|| Puzzle::defence(game.clone(), key, depth)))
}

/// The moves after which the other side cannot win within `discs`.
fn lasting(solver: &mut Solver, game: &Game, discs: usize) -> Result<Vec<Column>, SolveError> {
    let mut lasting = Vec::new();
    for column in game.open_columns() {
        let target = Score::win_within(&game.after(column)?, discs).opposing_target();
        if solver.move_reaches(game, column, target, &Limits::none())? {
            lasting.push(column);
        }
    }
    Ok(lasting)
}
