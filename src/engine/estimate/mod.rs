//! Estimates how good each column is, on any board, by iterative deepening. Nothing here is a proof.
//!
//! Effort is counted in work done, never in time, so the same position always gets the same answer.

mod evaluation;
mod position;
mod search;
mod table;

use std::cmp::Reverse;

use super::limits::Cancel;
use crate::rules::{Column, Game};
use search::{MAX_PLIES, Search};

pub(super) use evaluation::{INFINITY, Value, is_decisive, win_value};
pub(super) use position::Position;
pub(super) use search::Effort;
pub(super) use table::{Entry, Table};

/// A legal column and its estimated value for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rating {
    /// The move.
    pub column: Column,
    /// An estimate even where it claims a win, since a narrow search can miss a defence.
    pub value: Value,
}

/// Every legal column with its value, best first; `None` if the game is over or `cancel` was raised.
pub(super) fn rate(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<Rating>> {
    game.outcome().is_none().then_some(())?;
    let free = game.shape().cells() - game.moves().len();
    let useful = if game.shape().has_lines() { free } else { 1 };
    let deepest = usize::from(effort.depth.min(MAX_PLIES)).min(useful) as u8;
    let mut search = Search::new(Position::of(game), effort, cancel);
    let rate = |column: Column, depth, alpha| search.rate(column.index(), depth, alpha);
    let ratings = deepen(game.legal_moves(), deepest, effort.margin, cancel, rate)?;
    let rating = |(column, value)| Rating { column, value };
    Some(ratings.into_iter().map(rating).collect())
}

/// The `moves` and their values, best first, at the last depth that `rate` finishes.
///
/// `rate` takes a move, a depth, and the value at or below which an upper bound will do.
pub(super) fn deepen<M: Copy>(
    moves: impl Iterator<Item = M>,
    deepest: u8,
    margin: Option<Value>,
    cancel: &Cancel,
    mut rate: impl FnMut(M, u8, Value) -> Option<Value>,
) -> Option<Vec<(M, Value)>> {
    let mut ratings = rate_at_depth(&mut rate, moves, 1, None)?;
    for depth in 2..=deepest {
        if is_settled(&Vec::from_iter(ratings.iter().map(|pair| pair.1)), margin) {
            break;
        }
        match rate_at_depth(&mut rate, ratings.iter().map(|pair| pair.0), depth, margin) {
            Some(deeper) => ratings = deeper,
            None => break,
        }
    }
    (!cancel.is_raised()).then_some(ratings)
}

/// How many of `values`, which come best first, are within `margin` of the best.
pub(super) fn count_within(
    values: impl Iterator<Item = Value> + Clone,
    margin: Option<Value>,
) -> usize {
    let best = values.clone().next().unwrap_or(0);
    values
        .take_while(|&value| value > cutoff(best, margin))
        .count()
}

/// Rates `moves` at one depth, and sorts them best first.
fn rate_at_depth<M: Copy>(
    rate: &mut impl FnMut(M, u8, Value) -> Option<Value>,
    moves: impl Iterator<Item = M>,
    depth: u8,
    margin: Option<Value>,
) -> Option<Vec<(M, Value)>> {
    let mut ratings = Vec::new();
    let mut alpha = -INFINITY;
    for played in moves {
        let value = rate(played, depth, alpha)?;
        alpha = alpha.max(cutoff(value, margin));
        ratings.push((played, value));
    }
    ratings.sort_by_key(|pair| Reverse(pair.1));
    Some(ratings)
}

/// The highest value that is outside the margin. A slower win or a quicker loss always is.
fn cutoff(best: Value, margin: Option<Value>) -> Value {
    match margin {
        None => -INFINITY,
        Some(_) if is_decisive(best) => best - 1,
        Some(margin) => best - margin - 1,
    }
}

/// Whether looking further is pointless: the result is known, or just one move does not lose.
fn is_settled(values: &[Value], margin: Option<Value>) -> bool {
    let decided = |values: &[Value]| values.iter().all(|&value| is_decisive(value));
    decided(&values[..count_within(values.iter().copied(), margin)])
        || margin.is_some() && decided(&values[1..])
}

#[cfg(test)]
mod tests;
