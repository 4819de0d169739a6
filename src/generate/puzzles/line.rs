//! Proves that a position is a puzzle: a win with no second answer in it, or a defence with one move.

use anyhow::Result;

use crate::coach::tactics;
use crate::engine::{Limits, Score, Solver};
use crate::learn::{Goal, Puzzle};
use crate::rules::{Column, Game};

/// With fewer discs on the board, a wrong move would take too long to refute.
const MIN_DISCS: usize = 12;

/// The unfinished positions of `played` that are late enough to start a puzzle.
pub fn positions(played: &Game) -> impl Iterator<Item = Game> {
    let games = (MIN_DISCS..=played.ply()).map(|ply| played.opening(ply));
    games.filter(|game| game.outcome().is_none())
}

/// How many moves do not lose at once.
pub fn choices(game: &Game) -> usize {
    let safe = game.open_columns().filter(|&it| tactics::is_safe(game, it));
    safe.count()
}

/// Whether the side to move wins with at most so many `discs`.
pub fn wins_within(solver: &mut Solver, game: &Game, discs: usize) -> Result<bool> {
    Ok(solver.reaches(game, Score::win_within(game, discs), &Limits::none())?)
}

/// The line that wins in exactly `discs`, with one right move a turn against the longest defence.
pub fn solution(solver: &mut Solver, game: &Game, discs: usize) -> Result<Option<Vec<Column>>> {
    if discs == 1 {
        let win = game.winning_cells(game.turn()).next();
        return Ok(win.map(|cell| vec![cell.column]));
    }
    if wins_within(solver, game, discs - 1)? || !wins_within(solver, game, discs)? {
        return Ok(None);
    }
    let [key] = meeting(solver, game, Goal::WinIn(discs))?[..] else {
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

/// With fewer discs on the board, a draw takes too long to prove.
const MIN_DEFENCE_DISCS: usize = 16;
/// The fewest moves that must not lose at once, so that there is something to work out.
const MIN_CHOICES: usize = 3;

/// The defence in `game`, if the wrong move that lasts longest loses to exactly `depth` discs.
pub fn defence(solver: &mut Solver, game: &Game, depth: usize) -> Result<Option<Puzzle>> {
    if game.ply() < MIN_DEFENCE_DISCS || choices(game) < MIN_CHOICES {
        return Ok(None);
    }
    let [key] = meeting(solver, game, Goal::SafeFor(depth))?[..] else {
        return Ok(None);
    };
    let is_defence = meeting(solver, game, Goal::SafeFor(depth - 1))?.len() > 1
        && solver.reaches(game, Score::DRAW, &Limits::none())?
        && !solver.reaches(game, Score(1), &Limits::none())?;
    Ok(is_defence.then(|| Puzzle::defence(game.clone(), key, depth)))
}

/// The first two moves that meet `goal`, which is enough to tell whether one alone does.
fn meeting(solver: &mut Solver, game: &Game, goal: Goal) -> Result<Vec<Column>> {
    let (target, mut found) = (goal.least_score(game), Vec::new());
    for column in game.open_columns() {
        if found.len() < 2 && solver.move_reaches(game, column, target, &Limits::none())? {
            found.push(column);
        }
    }
    Ok(found)
}
