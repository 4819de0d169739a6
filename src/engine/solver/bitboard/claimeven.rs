//! Proves a draw or a win for the side that has just moved, by claimeven, with no search.
//!
//! The plan is to answer every move. Each free cell is paired with the one above it, and we take
//! the upper one (Victor Allis's claimeven). A column whose lowest free cell is left unpaired
//! has a *single*; singles are paired across columns, and either side may get one.
//!
//! ```text
//!   o  o  o      o  ours by the plan         If they have no window within their discs,
//!   x  x  x      x  theirs                   the x cells and the singles, they cannot win.
//!   o  s  s      s  a single                 If we also have one within our discs and the
//!   x  #  #      #  a disc                   o cells, we win.
//! ```
//!
//! A column ends at our lowest threat on an `o` cell, since the game ends there. So with an odd
//! number of cells free, one column that has our threat on an `x` cell is paired the other way.

use super::child_features::{ChildFeatures, each_direction};
use super::lanes::{Lanes, Word};
use super::layout::VERTICAL;

/// The result of the plan in each lane.
pub struct Claimeven<L> {
    /// The windows that they could still fill; none means that we cannot lose.
    pub opponent_windows: L,
    /// The free cells that the plan gives us.
    claimed: L,
    /// The cells that the game can reach under the plan.
    reached: L,
}

impl<L: Lanes> Claimeven<L> {
    /// Works the plan out; `odd` says whether an odd number of cells is free.
    #[inline(always)]
    pub fn new<const S: u64>(features: &ChildFeatures<L, S>, odd: bool) -> Self {
        let (layout, empty) = (features.layout, features.empty);
        let upper = upper_cells(features, odd);
        let claimed = upper & empty & !features.playable;
        let reached = layout.up_to(features.threats & claimed);
        let conceded = features.theirs | empty & reached & !claimed;
        let mut opponent_windows = L::splat(Word::ZERO);
        each_direction!(direction => {
            let windows = features.windows(direction);
            let mut theirs = windows.without(!conceded);
            if direction == VERTICAL {
                // With no pairing they are conceded every free cell, but we can still block these.
                theirs = theirs.where_any(upper);
            }
            opponent_windows = opponent_windows | theirs;
        });
        Self {
            opponent_windows,
            claimed,
            reached,
        }
    }

    /// Where the plan fills a window of ours, the fewest cells that can be free at the winning
    /// disc: that disc's own, and those beyond reach. Elsewhere 0.
    #[inline(always)]
    pub fn free_at_win<const S: u64>(&self, features: &ChildFeatures<L, S>) -> L {
        let mut wins = L::splat(Word::ZERO);
        each_direction!(direction => {
            wins = wins | features.windows(direction).without(!(features.ours | self.claimed));
        });
        let unreached = (features.empty & !self.reached).count();
        unreached.plus(L::splat(Word::ONE)).where_any(wins)
    }
}

/// The upper cell of each pair, and the singles; nothing where the free cells cannot be paired.
#[inline(always)]
fn upper_cells<L: Lanes, const S: u64>(features: &ChildFeatures<L, S>, odd: bool) -> L {
    let layout = features.layout;
    let usual = L::splat(layout.top_parity);
    if !odd {
        return usual;
    }
    let candidates = features.threats & !usual & !features.playable;
    // `x & -x` keeps the lowest set bit.
    let first = candidates & L::splat(Word::ZERO).minus(candidates);
    // Above the threat the pairing does not matter, since the game cannot get there.
    let column = column_up_to(features, first);
    (usual ^ column).where_any(first)
}

/// The cells from the bottom of its column up to and including `cell`, which is not in the top row.
///
/// ```text
///   cell   cell << 1   base   (cell << 1) - base
///     .        1         .            .
///     1        .         .            1
///     .        .         1            1
/// ```
#[inline(always)]
fn column_up_to<L: Lanes, const S: u64>(features: &ChildFeatures<L, S>, cell: L) -> L {
    let layout = features.layout;
    // The columns that stop short of the top are the one with `cell` in it.
    let stopped = L::splat(layout.top) & !layout.up_to(cell);
    let base = stopped.shr(layout.shape.rows() as u64 - 1);
    cell.shl(1).minus(base)
}
