//! Chooses the target of the next null-window search.

use super::score::Bounds;
use crate::rules::Game;

/// Above this many cells a bisection starts too deep to finish, and would miss a short win.
const BISECTED_CELLS: usize = 64;
/// Once the bounds are this near a draw, a larger board is bisected too.
const BISECTED_SCORE: i32 = 6;
/// So is one with no more free cells than this, where an exact score is wanted.
const BISECTED_FREE: usize = 42;

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Exact,
    /// Win, draw or loss.
    Sign,
    /// Whether it is at least this.
    Reaches(i32),
}

impl Goal {
    /// The next target for `game`; `None` once `bounds` meet the goal.
    pub fn target(self, bounds: Bounds, game: &Game) -> Option<i32> {
        let cells = game.shape().cells();
        let Bounds { lower, upper } = bounds;
        let free = cells - game.moves().len();
        let large = cells > BISECTED_CELLS && upper.max(-lower) > BISECTED_SCORE;
        match self {
            _ if lower >= upper => None,
            Self::Reaches(target) => (lower < target && target <= upper).then_some(target),
            Self::Sign if bounds.sign().is_some() => None,
            Self::Exact if !large || free <= BISECTED_FREE => Some(next_target(lower, upper, free)),
            Self::Sign if !large => Some(upper.min(1)),
            // Working in from the ends deepens the search a ply at a time.
            _ => Some(if upper > -lower { upper } else { lower + 1 }),
        }
    }
}

/// The target of the next null-window search, in `lower + 1..=upper`; needs `lower < upper`.
///
/// An early win or loss is ruled out first, since that search is shallow, and such a score is
/// found by bisection. Any other is approached from a draw, one step at a time: each search then
/// finds much of its proof in the table.
pub fn next_target(lower: i32, upper: i32, free: usize) -> i32 {
    let early = (free as i32 * 7 / 20).max(2);
    if lower >= early || upper <= -early {
        lower + (upper - lower + 1) / 2
    } else if upper >= early {
        early
    } else if lower <= -early {
        1 - early
    } else {
        1.clamp(lower + 1, upper)
    }
}
