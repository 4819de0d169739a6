//! Proves a draw or a win for the side that has just moved, by a plan that needs no search.
//!
//! The plan is to answer every move. Each free cell is paired with the one above it, and we take
//! the upper one (Allis's claim-even). A column whose lowest free cell is left without a partner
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

use super::lanes::{Lanes, Word};
use super::layout::UPRIGHT;
use super::outlook::{Outlook, each_way};

/// What the plan comes to in each lane.
pub struct Plan<L> {
    /// The windows that they could still fill; none means that we cannot lose.
    pub escapes: L,
    /// The free cells that fall to us.
    claimed: L,
    /// The cells that the game can reach under the plan.
    reached: L,
}

impl<L: Lanes> Plan<L> {
    /// Works the plan out; `odd` says whether an odd number of cells is free.
    #[inline(always)]
    pub fn new<const S: u64>(outlook: &Outlook<L, S>, odd: bool) -> Self {
        let &Outlook {
            layout,
            empty,
            playable,
            threats,
            ..
        } = outlook;
        let upper = upper_cells(outlook, odd);
        let claimed = upper & empty & !playable;
        let reached = layout.up_to(threats & claimed);
        let conceded = outlook.theirs | empty & reached & !claimed;
        let mut escapes = L::splat(Word::ZERO);
        each_way!(way => {
            let windows = outlook.windows(way);
            let mut theirs = windows.without(!conceded);
            if way == UPRIGHT {
                // With no pairing they are conceded every free cell, but we can still block these.
                theirs = theirs.where_any(upper);
            }
            escapes = escapes | theirs;
        });
        Self {
            escapes,
            claimed,
            reached,
        }
    }

    /// Where the plan fills a window of ours, the fewest cells that can be free at the winning
    /// disc: that disc's own, and those beyond reach. Elsewhere 0.
    #[inline(always)]
    pub fn free_at_win<const S: u64>(&self, outlook: &Outlook<L, S>) -> L {
        let mut wins = L::splat(Word::ZERO);
        each_way!(way => {
            wins = wins | outlook.windows(way).without(!(outlook.ours | self.claimed));
        });
        let unreached = (outlook.empty & !self.reached).count();
        unreached.plus(L::splat(Word::ONE)).where_any(wins)
    }
}

/// The upper cell of each pair, and the singles; nothing where the free cells cannot be paired.
#[inline(always)]
fn upper_cells<L: Lanes, const S: u64>(outlook: &Outlook<L, S>, odd: bool) -> L {
    let layout = outlook.layout;
    let usual = L::splat(layout.top_parity);
    if !odd {
        return usual;
    }
    let candidates = outlook.threats & !usual & !outlook.playable;
    let first = candidates & L::splat(Word::ZERO).minus(candidates);
    // Above the threat the pairing does not matter, since the game cannot get there.
    let column = turned_cells(outlook, first);
    (usual ^ column).where_any(first)
}

/// The cells from the bottom of its column up to and including `cell`, which is not in the top row.
#[inline(always)]
fn turned_cells<L: Lanes, const S: u64>(outlook: &Outlook<L, S>, cell: L) -> L {
    let layout = outlook.layout;
    // The columns that stop short of the top are the one with `cell` in it.
    let short = L::splat(layout.top) & !layout.up_to(cell);
    let foot = short.down(layout.shape.rows() as u64 - 1);
    cell.up(1).minus(foot)
}
