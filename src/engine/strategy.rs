//! How each level chooses, and the one table of numbers that sets its strength.

use super::estimate::{self, Effort};
use super::heuristic::Heuristic;
use super::level::Level;
use super::limits::Cancel;
use crate::rules::{Column, Disc, Game, Shape};
use crate::util::rng::SeededRng;

/// Of columns rated alike, only this many nearest the last move are drawn from, so that
/// play on a wide board stays where the player is looking.
const SHORTLIST: usize = 7;
/// The most work that any estimate gets: about a quarter of a second.
const MAX_WORK: usize = 45_000_000;

/// A way of choosing moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Strategy {
    /// Any legal column.
    Random,
    /// A win in one, or else the best column by a heuristic, with no search.
    Heuristic(Heuristic),
    /// A win in one, a block, or else one of the columns that a search rates best.
    Search(Effort),
    /// A proven best move, or where time runs out, a search as above among the columns not proven worse.
    Solve(Effort),
}

impl Strategy {
    /// The strategy with which `level` plays on a board of this `shape`.
    ///
    /// After a change here, run the benchmark's `ladder`: each level must stay within reach of the one below.
    pub fn of(level: Level, shape: Shape) -> Self {
        match level {
            Level::Random => Self::Random,
            Level::Easy => Self::Heuristic(Heuristic {
                diagonal: 70,
                distant: 70,
                overhead: 70,
                noise: 30,
            }),
            Level::Medium => Self::Search(Effort {
                depth: 4,
                work: 5_000_000,
                breadth: 9,
                plans_endgame: false,
                margin: Some(20),
            }),
            Level::Hard => Self::Search(Effort {
                depth: u8::MAX,
                work: (150_000 * shape.cells()).min(MAX_WORK),
                breadth: 9,
                plans_endgame: true,
                margin: Some(8),
            }),
            Level::Perfect => Self::Solve(Effort {
                depth: u8::MAX,
                work: MAX_WORK,
                breadth: 9,
                plans_endgame: true,
                margin: Some(4),
            }),
        }
    }
}

/// A win in one, or else the column that `heuristic` picks.
pub(super) fn by_heuristic(
    game: &Game,
    heuristic: Heuristic,
    rng: &mut SeededRng,
) -> Option<Column> {
    winning_column(game, game.turn(), rng).or_else(|| heuristic.choose(game, rng))
}

/// One of the columns in which a disc of `side` would win now, if there are any.
fn winning_column(game: &Game, side: Disc, rng: &mut SeededRng) -> Option<Column> {
    let wins: Vec<_> = game.winning_cells(side).collect();
    rng.pick(&wins).map(|cell| cell.column)
}

/// A win in one, a block, or else one of the columns that a search rates within its margin of the best.
pub(super) fn by_search(
    game: &Game,
    effort: Effort,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Column> {
    let side = game.turn();
    if let Some(column) =
        winning_column(game, side, rng).or_else(|| winning_column(game, side.other(), rng))
    {
        return Some(column);
    }
    ranked_columns(game, effort, rng, cancel)?.first().copied()
}

/// The legal columns, best first by a search, with the seed deciding among those within the margin.
pub(super) fn ranked_columns(
    game: &Game,
    effort: Effort,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Vec<Column>> {
    let ratings = estimate::rate(game, effort, cancel)?;
    let candidates = estimate::within_margin(&ratings, effort.margin).len();
    let mut columns: Vec<Column> = ratings.iter().map(|rating| rating.column).collect();
    let focus = game
        .moves()
        .last()
        .copied()
        .unwrap_or(game.shape().centre());
    columns[..candidates].sort_by_key(|column| column.index().abs_diff(focus.index()));
    columns.swap(0, rng.below(candidates.min(SHORTLIST)));
    Some(columns)
}
