//! Proves that a position is a puzzle: a win with no second answer in it, or a defence with one move.

use crate::coach::tactics;
use crate::engine::{Limits, Score, SolveError, Solver};
use crate::learn::puzzle::Puzzle;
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
    let safe = game.open_columns().filter(|&it| tactics::is_safe(game, it));
    safe.count() > 1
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

/// With fewer discs on the board, a draw takes too long to prove.
const MIN_DEFENCE_DISCS: usize = 16;
/// The fewest moves that must not lose at once, so that there is something to work out.
const MIN_CHOICES: usize = 3;

/// The defence in `game`, if the wrong move that lasts longest loses to exactly `depth` discs.
pub fn find(solver: &mut Solver, game: &Game, depth: usize) -> Result<Option<Puzzle>, SolveError> {
    let choices = game.open_columns().filter(|&it| tactics::is_safe(game, it));
    if game.ply() < MIN_DEFENCE_DISCS || choices.count() < MIN_CHOICES {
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
