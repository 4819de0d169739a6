//! How each level chooses, and the one table of numbers that sets its strength.

use super::estimate::{self, Effort};
use super::glance::Sight;
use super::{Cancel, Level};
use crate::rng::Dice;
use crate::rules::{Column, Disc, Game};

/// Of columns rated alike, only this many nearest the last move are drawn from, so that
/// play on a wide board stays where the player is looking.
const SHORTLIST: usize = 7;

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
    /// The style in which `level` plays.
    pub const fn of(level: Level) -> Self {
        match level {
            Level::Random => Self::Random,
            Level::Easy => Self::Glance(Sight {
                diagonal: 70,
                distant: 70,
                overhead: 70,
                whim: 30,
            }),
            Level::Medium => Self::Search(Effort {
                depth: 3,
                work: 5_000_000,
                breadth: 9,
                plans_endgame: false,
                margin: Some(20),
            }),
            Level::Hard => Self::Search(Effort {
                depth: u8::MAX,
                work: 45_000_000,
                breadth: 9,
                plans_endgame: true,
                margin: Some(8),
            }),
            Level::Perfect => Self::Solve(Effort {
                depth: u8::MAX,
                work: 80_000_000,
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
    let grid = game.grid();
    let cells = game.legal_moves().filter_map(|column| grid.landing(column));
    let wins: Vec<_> = cells
        .filter(|&cell| grid.completes_line(cell, side))
        .collect();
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
    let ratings = estimate::rate(game, effort, cancel)?;
    let mut shortlist = estimate::contenders(&ratings, effort.margin).to_vec();
    let focus = game
        .moves()
        .last()
        .copied()
        .unwrap_or(game.shape().centre());
    shortlist.sort_by_key(|rating| rating.column.index().abs_diff(focus.index()));
    shortlist.truncate(SHORTLIST);
    dice.pick(&shortlist).map(|rating| rating.column)
}
