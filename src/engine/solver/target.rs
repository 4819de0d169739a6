//! Chooses the target of the next null-window search.

use super::score::Bounds;
use crate::engine::model::network::Network;
use crate::engine::model::{Evaluator, Logit, Position};
use crate::rules::Game;

/// Above this many cells a bisection starts too deep to finish, and would miss a short win.
const BISECTED_CELLS: usize = 64;
/// Once the bounds are this near a draw, a larger board is bisected too.
const BISECTED_SCORE: i32 = 6;
/// So is one with no more free cells than this, where an exact score is wanted.
const BISECTED_FREE: usize = 42;
/// With fewer free cells than this, a search is too short to gain from the model's estimate.
const ESTIMATED_FREE: usize = 26;
/// The score that one unit of the model's log-odds stands for.
const LOGIT_SCORE: f32 = 1.5;
/// Log-odds beyond this say no more about the score.
const MAX_LOGIT: f32 = 5.0;
/// The target that tells a win from a draw.
pub const LEAST_WIN: i32 = 1;

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Exact,
    /// Win, draw or loss.
    Sign,
    /// Whether it is at least this. Of several moves: whether all are.
    Reaches(i32),
    /// Of several moves: one that no other beats, whatever its score.
    BestMove,
}

impl Goal {
    /// The next target for `game`; `None` once `bounds` meet the goal. An exact score is
    /// approached from the target that `first` gives.
    pub fn target(self, bounds: Bounds, game: &Game, first: impl Fn() -> i32) -> Option<i32> {
        let cells = game.shape().cells();
        let Bounds { lower, upper } = bounds;
        let free = cells - game.ply();
        let large = cells > BISECTED_CELLS && upper.max(-lower) > BISECTED_SCORE;
        match self {
            _ if lower >= upper => None,
            Self::Reaches(target) => (lower < target && target <= upper).then_some(target),
            Self::Sign if bounds.sign().is_some() => None,
            Self::Exact | Self::BestMove if !large || free <= BISECTED_FREE => {
                Some(next_target(lower, upper, free, first))
            }
            Self::Sign if !large => Some(upper.min(1)),
            // Working in from the ends deepens the search a ply at a time.
            _ => Some(if upper > -lower { upper } else { lower + 1 }),
        }
    }
}

/// The target of the next null-window search, in `lower + 1..=upper`; needs `lower < upper`.
///
/// An early win or loss is ruled out first, since that search is shallow, and such a score is
/// found by bisection. Any other is approached from `first`, one step at a time: each search then
/// finds much of its proof in the table.
pub fn next_target(lower: i32, upper: i32, free: usize, first: impl Fn() -> i32) -> i32 {
    let early = (free as i32 * 7 / 20).max(2);
    if lower >= early || upper <= -early {
        lower + (upper - lower + 1) / 2
    } else if upper >= early {
        early
    } else if lower <= -early {
        1 - early
    } else {
        first().clamp(lower + 1, upper)
    }
}

/// The target that the winner just reaches, by the model's estimate. The side to move must have no
/// win at once.
pub fn likely_target(game: &Game) -> i32 {
    let cells = game.shape().cells();
    // On a larger board the estimate costs more nodes than it saves.
    if cells > BISECTED_CELLS || cells - game.ply() < ESTIMATED_FREE {
        return LEAST_WIN;
    }
    let Logit(logit) = Evaluator::new(Network::built_in()).score(&mut Position::of(game));
    let score = (logit.clamp(-MAX_LOGIT, MAX_LOGIT) * LOGIT_SCORE).round() as i32;
    match logit >= 0.0 {
        true => score.max(LEAST_WIN),
        false => (score + 1).min(0),
    }
}
