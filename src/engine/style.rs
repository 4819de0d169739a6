//! How each level chooses, and the one table of numbers that sets its strength.

use super::estimate::{self, Effort};
use super::glance::Sight;
use super::{Cancel, Level};
use crate::rng::Dice;
use crate::rules::{Column, Disc, Game, Shape};

/// Of columns rated alike, only this many nearest the last move are drawn from, so that
/// play on a wide board stays where the player is looking.
const SHORTLIST: usize = 7;
/// The most work that any estimate gets: about a quarter of a second.
const MOST_WORK: usize = 45_000_000;

/// A way of choosing moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    /// Any legal column.
    Random,
    /// A win in one, or else whatever a look at the board suggests.
    Glance(Sight),
    /// A win in one, a block, or else one of the columns that a search rates best.
    Search(Effort),
    /// A proven best move, or where time runs out, a search as above among the columns still open.
    Solve(Effort),
}

impl Style {
    /// The style in which `level` plays on a board of this `shape`.
    ///
    /// After a change here, run the benchmark's `ladder`: each level must stay within reach of the one below.
    pub fn of(level: Level, shape: Shape) -> Self {
        match level {
            Level::Random => Self::Random,
            Level::Easy => Self::Glance(Sight {
                diagonal: 70,
                distant: 70,
                overhead: 70,
                whim: 30,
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
                work: (150_000 * shape.cells()).min(MOST_WORK),
                breadth: 9,
                plans_endgame: true,
                margin: Some(8),
            }),
            Level::Perfect => Self::Solve(Effort {
                depth: u8::MAX,
                work: MOST_WORK,
                breadth: 9,
                plans_endgame: true,
                margin: Some(4),
            }),
        }
    }
}

/// A win in one, or else the column that appeals at a glance.
pub(super) fn glanced(game: &Game, sight: Sight, dice: &mut Dice) -> Option<Column> {
    winning(game, game.turn(), dice).or_else(|| sight.choose(game, dice))
}

/// One of the columns in which a disc of `side` would win now, if there are any.
fn winning(game: &Game, side: Disc, dice: &mut Dice) -> Option<Column> {
    let wins: Vec<_> = game.winning_cells(side).collect();
    dice.pick(&wins).map(|cell| cell.column)
}

/// A win in one, a block, or else one of the columns that a search rates within its margin of the best.
pub(super) fn searched(
    game: &Game,
    effort: Effort,
    dice: &mut Dice,
    cancel: &Cancel,
) -> Option<Column> {
    let side = game.turn();
    if let Some(column) = winning(game, side, dice).or_else(|| winning(game, side.other(), dice)) {
        return Some(column);
    }
    preferences(game, effort, dice, cancel)?.first().copied()
}

/// The legal columns, best first by a search, with the seed deciding among the leaders.
pub(super) fn preferences(
    game: &Game,
    effort: Effort,
    dice: &mut Dice,
    cancel: &Cancel,
) -> Option<Vec<Column>> {
    let ratings = estimate::rate(game, effort, cancel)?;
    let leaders = estimate::contenders(&ratings, effort.margin).len();
    let mut columns: Vec<Column> = ratings.iter().map(|rating| rating.column).collect();
    let focus = game
        .moves()
        .last()
        .copied()
        .unwrap_or(game.shape().centre());
    columns[..leaders].sort_by_key(|column| column.index().abs_diff(focus.index()));
    columns.swap(0, dice.below(leaders.min(SHORTLIST)));
    Some(columns)
}
