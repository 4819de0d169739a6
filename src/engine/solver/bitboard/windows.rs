//! Questions about every window of the board at once.
//!
//! Shifting a board down by one step lines each cell up with the next of its window, so a few
//! shifts bring all of a window's cells to the bit that names it.

use super::lanes::Lanes;
use super::layout::{Layout, Way};

/// Stands for a winning length that is known only at run time.
pub const ANY_LENGTH: u64 = 0;

/// The windows of one direction, for a winning length `N` that the compiler can unroll.
#[derive(Clone, Copy)]
pub struct Windows<L, const N: u64> {
    starts: L,
    step: u64,
    length: u64,
}

/// The windows that lack at most so many discs.
#[derive(Clone, Copy)]
pub struct Lacking<L> {
    pub one: L,
    pub two: L,
}

impl<L: Lanes, const N: u64> Windows<L, N> {
    /// The windows of the layout's direction number `way`.
    #[inline(always)]
    pub fn new(layout: &Layout<L::Word>, way: usize) -> Self {
        let Way { step, starts } = layout.ways[way];
        Self {
            starts: L::splat(starts),
            step,
            length: if N == ANY_LENGTH { layout.connect } else { N },
        }
    }

    /// The windows that hold none of `cells`.
    #[inline(always)]
    pub fn without(self, cells: L) -> L {
        self.starts & !self.touching(cells)
    }

    /// The bits from which a window would reach one of `cells`; not all of them name a window.
    #[inline(always)]
    pub fn touching(self, cells: L) -> L {
        let (mut reached, mut span) = (cells, 1);
        while span < self.length {
            let more = span.min(self.length - span);
            reached = reached | reached.down(more * self.step);
            span += more;
        }
        reached
    }

    /// Every cell of these windows.
    #[inline(always)]
    pub fn cells_of(self, windows: L) -> L {
        let (mut cells, mut span) = (windows, 1);
        while span < self.length {
            let more = span.min(self.length - span);
            cells = cells | cells.up(more * self.step);
            span += more;
        }
        cells
    }

    /// Of the windows `open`, those that `discs` all but fill.
    #[inline(always)]
    pub fn lacking(self, discs: L, open: L) -> Lacking<L> {
        let (mut none, mut one, mut two) = (open & discs, open, open);
        for index in 1..self.length {
            let next = discs.down(index * self.step);
            two = two & next | one;
            one = one & next | none;
            none = none & next;
        }
        Lacking { one, two }
    }
}
