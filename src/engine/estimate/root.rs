//! Rates a position's columns, looking one move further each round until the effort is spent.

use std::cmp::Reverse;

use super::board::Board;
use super::search::{MAX_PLIES, Search};
use super::value::{INFINITY, Value, is_decisive};
use crate::engine::Cancel;
use crate::rules::{Column, Game};

/// How hard to look, and at what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The most moves to look ahead, both sides' together. Forced moves are not counted.
    pub depth: u8,
    /// The budget, roughly in windows read. The first round is finished whatever it costs.
    pub work: usize,
    /// The most moves tried in each later position, at least 1: those that build or spoil most.
    pub breadth: usize,
    /// Whether to weigh which side the waiting threats will favour as the board fills.
    pub plans_endgame: bool,
    /// Columns further than this behind the best get only an upper bound. `None` rates them all.
    pub margin: Option<Value>,
}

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
    let board = Board::new(game);
    let useful = if game.shape().has_lines() {
        board.room()
    } else {
        1
    };
    let deepest = usize::from(effort.depth.min(MAX_PLIES)).min(useful) as u8;
    let mut search = Search::new(board, effort, cancel);
    let mut ratings = round(&mut search, game.legal_moves(), 1, None)?;
    search.enforce_budget();
    for depth in 2..=deepest {
        if is_settled(&ratings, effort.margin) {
            break;
        }
        let columns = ratings.iter().map(|rating| rating.column);
        match round(&mut search, columns, depth, effort.margin) {
            Some(deeper) => ratings = deeper,
            None => break,
        }
    }
    (!cancel.is_cancelled()).then_some(ratings)
}

/// The leading `ratings`, which come best first, that are within `margin` of the best.
pub(crate) fn contenders(ratings: &[Rating], margin: Option<Value>) -> &[Rating] {
    let best = ratings.first().map_or(0, |rating| rating.value);
    &ratings[..ratings.partition_point(|rating| rating.value > cutoff(best, margin))]
}

/// Rates `columns` at one depth, and sorts them best first.
fn round(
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

/// The highest value that is out of the running. A slower win or a quicker loss always is.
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
    decided(contenders(ratings, margin)) || margin.is_some() && decided(&ratings[1..])
}
