//! Proves that a position is a puzzle, by finding a solution with no second answer in it.

use crate::coach::tactics;
use crate::engine::{Limits, Score, SolveError, Solver};
use crate::rules::{Column, Game};

/// Both sides' moves, or `None` where there is no such line.
type LineResult = Result<Option<Vec<Column>>, SolveError>;

/// With fewer discs on the board, a wrong move would take too long to refute.
const MIN_DISCS: usize = 12;

/// The unfinished positions of `played` that are late enough to start a puzzle.
pub fn positions(played: &Game) -> impl Iterator<Item = Game> {
    let first = played.opening(MIN_DISCS.min(played.ply()));
    let next = |game: &Game| game.after(*played.moves().get(game.ply())?).ok();
    std::iter::successors(Some(first), next).filter(|game| game.outcome().is_none())
}

/// Whether two moves or more do not lose at once.
pub fn has_choice(game: &Game) -> bool {
    game.open_columns()
        .filter(|&it| tactics::is_safe(game, it))
        .count()
        > 1
}

/// The line that wins in exactly `discs`, with one right move a turn against the longest defence.
pub fn solution(solver: &mut Solver, game: &Game, discs: usize) -> LineResult {
    if discs == 1 {
        let win = game.winning_cells(game.turn()).next();
        return Ok(win.map(|cell| vec![cell.column]));
    }
    let mut wins = |discs| solver.reaches(game, Score::win_within(game, discs), &Limits::none());
    if wins(discs - 1)? || !wins(discs)? {
        return Ok(None);
    }
    let Some(key) = only_move(solver, game, discs)? else {
        return Ok(None);
    };
    let next = game.after(key)?;
    for reply in tactics::natural_order(&next) {
        // A reply that loses sooner has no solution of this length, so only the longest pass.
        if let Some(rest) = solution(solver, &next.after(reply)?, discs - 1)? {
            return Ok(Some([vec![key, reply], rest].concat()));
        }
    }
    Ok(None)
}

/// The move that wins within `discs`, unless there are several.
fn only_move(solver: &mut Solver, game: &Game, discs: usize) -> Result<Option<Column>, SolveError> {
    let target = Score::win_within(game, discs);
    let mut only = None;
    for column in game.open_columns() {
        if solver.move_reaches(game, column, target, &Limits::none())?
            && only.replace(column).is_some()
        {
            return Ok(None);
        }
    }
    Ok(only)
}
