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
use super::outlook::{Outlook, each_way};

/// What the plan comes to in each lane.
pub struct Plan<L> {
    /// The windows that they could still fill; none means that we cannot lose.
    pub escapes: L,
    /// The windows that the plan fills for us, if it holds.
    pub wins: L,
    /// The free cells that the game cannot reach under the plan.
    pub unreached: L,
    /// The lowest free cells that have no partner above them.
    pub singles: L,
}

impl<L: Lanes> Plan<L> {
    /// Works the plan out; `odd` says whether an odd number of cells is free.
    #[inline(always)]
    pub fn new<const N: u64>(outlook: &Outlook<L, N>, odd: bool) -> Self {
        let &Outlook {
            layout,
            empty,
            playable,
            threats,
            ..
        } = outlook;
        let upper = upper_cells(outlook, odd);
        let (singles, claimed) = (upper & playable, upper & !playable & empty);
        let reached = layout.up_to(threats & claimed);
        // With one pair of singles they get just one, and one alone fills no window unless it is
        // a threat of theirs, which a safe move leaves none of; so only a window with both is safe.
        let conceded = outlook.theirs | empty & reached & !claimed;
        let (mut escapes, mut wins) = (L::splat(Word::ZERO), L::splat(Word::ZERO));
        each_way!(way => {
            let windows = outlook.windows(way);
            let mut theirs = windows.without(!conceded);
            if way == 3 {
                theirs = theirs.where_any(upper);
            }
            escapes = escapes | theirs;
            wins = wins | windows.without(!(outlook.ours | claimed));
        });
        Self {
            escapes,
            wins,
            unreached: empty & !reached,
            singles,
        }
    }
}

/// The upper cell of each pair, and the singles; nothing where the free cells cannot be paired.
#[inline(always)]
fn upper_cells<L: Lanes, const N: u64>(outlook: &Outlook<L, N>, odd: bool) -> L {
    let layout = outlook.layout;
    let usual = L::splat(layout.top_parity);
    if !odd {
        return usual;
    }
    let candidates = outlook.threats & !usual & !outlook.playable;
    let first = candidates & L::splat(Word::ZERO).minus(candidates);
    // Above the threat the pairing does not matter, so all of its column but the top may turn.
    let column = turned_cells(outlook, first);
    (usual ^ column).where_any(first)
}

/// The cells from the bottom of its column up to and including `cell`, which is not in the top row.
#[inline(always)]
fn turned_cells<L: Lanes, const N: u64>(outlook: &Outlook<L, N>, cell: L) -> L {
    let layout = outlook.layout;
    // The columns that stop short of the top are the one with `cell` in it.
    let short = L::splat(layout.top) & !layout.up_to(cell);
    let foot = short.down(layout.shape.rows() as u64 - 1);
    cell.up(1).minus(foot)
}
