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
use evaluation::{INFINITY, Value, is_decisive};
use search::{MAX_PLIES, Search};

pub(super) use position::Position;
pub(crate) use search::Effort;

/// A legal column and its estimated value for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    /// The move.
    pub column: Column,
    /// An estimate even where it claims a win, since a narrow search can miss a defence.
    pub value: Value,
}

/// Every legal column with its value, best first; `None` if the game is over or `cancel` was raised.
pub(crate) fn rate(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<Rating>> {
    game.outcome().is_none().then_some(())?;
    let free = game.shape().cells() - game.moves().len();
    let useful = if game.shape().has_lines() { free } else { 1 };
    let deepest = usize::from(effort.depth.min(MAX_PLIES)).min(useful) as u8;
    let mut search = Search::new(Position::new(game), effort, cancel);
    let mut ratings = rate_at_depth(&mut search, game.legal_moves(), 1, None)?;
    search.enforce_budget();
    for depth in 2..=deepest {
        if is_settled(&ratings, effort.margin) {
            break;
        }
        let columns = ratings.iter().map(|rating| rating.column);
        match rate_at_depth(&mut search, columns, depth, effort.margin) {
            Some(deeper) => ratings = deeper,
            None => break,
        }
    }
    (!cancel.is_cancelled()).then_some(ratings)
}

/// The leading `ratings`, which come best first, that are within `margin` of the best.
pub(crate) fn within_margin(ratings: &[Rating], margin: Option<Value>) -> &[Rating] {
    let best = ratings.first().map_or(0, |rating| rating.value);
    &ratings[..ratings.partition_point(|rating| rating.value > cutoff(best, margin))]
}

/// Rates `columns` at one depth, and sorts them best first.
fn rate_at_depth(
    search: &mut Search,
    columns: impl Iterator<Item = Column>,
    depth: u8,
    margin: Option<Value>,
) -> Option<Vec<Rating>> {
    let mut ratings = Vec::new();
    let mut alpha = -INFINITY;
    for column in columns {
        let value = search.rate(column.index(), depth, alpha)?;
        alpha = alpha.max(cutoff(value, margin));
        ratings.push(Rating { column, value });
    }
    ratings.sort_by_key(|rating| Reverse(rating.value));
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
fn is_settled(ratings: &[Rating], margin: Option<Value>) -> bool {
    let decided = |ratings: &[Rating]| ratings.iter().all(|rating| is_decisive(rating.value));
    decided(within_margin(ratings, margin)) || margin.is_some() && decided(&ratings[1..])
}

#[cfg(test)]
mod tests;
