//! Bit operations on every window of the board at once.
//!
//! Shifting a board right by one step lines each cell up with the next of its window, so a few
//! shifts bring all of a window's cells to the bit that names it.
//!
//! ```text
//!   cells                 . . . . 1 . .      Windows of four along one row.
//!   touching(cells)       . 1 1 1 1 . .      Each is named by its first cell.
//!   windows               1 . . . . . .
//!   cells_of(windows)     1 1 1 1 . . .
//! ```

use super::lanes::{Lanes, Word};
use super::layout::{Layout, LineDirection};

/// The value of `S` when the stride and the winning length are known only at run time.
pub const ANY_SHAPE: u64 = 0;
/// The winning length of every kernel that is built for one stride.
pub const TUNED_LENGTH: u64 = 4;

/// The windows of one direction. A stride `S` known in advance turns each shift into a constant.
#[derive(Clone, Copy)]
pub struct Windows<L, const S: u64> {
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

impl<L: Lanes, const S: u64> Windows<L, S> {
    /// The windows of `layout.directions[direction]`.
    #[inline(always)]
    pub fn new(layout: &Layout<L::Word>, direction: usize) -> Self {
        let LineDirection { step, starts } = layout.directions[direction];
        let (step, length) = match S {
            ANY_SHAPE => (step, layout.connect),
            _ => ([S, S + 1, S - 1, 1][direction], TUNED_LENGTH),
        };
        Self {
            starts: L::splat(starts),
            step,
            length,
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
        self.spread::<false>(cells, self.length)
    }

    /// The bits from which a window would hold one of `cells` and the cell after it too.
    #[inline(always)]
    pub fn holding_pair(self, cells: L) -> L {
        self.spread::<false>(cells, self.length - 1)
    }

    /// The cell after each of `cells`, in this direction.
    #[inline(always)]
    pub fn next(self, cells: L) -> L {
        cells.shl(self.step)
    }

    /// The cell before each of `cells`, in this direction.
    #[inline(always)]
    pub fn previous(self, cells: L) -> L {
        cells.shr(self.step)
    }

    /// Every cell of these windows.
    #[inline(always)]
    pub fn cells_of(self, windows: L) -> L {
        self.spread::<true>(windows, self.length)
    }

    /// Copies each of `bits` over `length` cells, to the `LEFT` or to the right.
    ///
    /// The span doubles with each shift: `0001`, `0011`, `1111`.
    #[inline(always)]
    fn spread<const LEFT: bool>(self, mut bits: L, length: u64) -> L {
        let mut span = 1;
        while span < length {
            let more = span.min(length - span);
            let shift = more * self.step;
            bits = match LEFT {
                true => bits | bits.shl(shift),
                false => bits | bits.shr(shift),
            };
            span += more;
        }
        bits
    }

    /// The bits from which a window's cells cost more than `most` in all, which is at most 3.
    /// A cell's cost is given as two binary digits.
    #[inline(always)]
    pub fn costing_over(self, [low, high]: [L; 2], most: i32) -> L {
        // The sum starts at `3 - most`, so that it overflows two digits when it passes `most`.
        let none = L::splat(Word::ZERO);
        let mut ones = if most & 1 == 0 { !none } else { none };
        let mut twos = if most & 2 == 0 { !none } else { none };
        let mut over = none;
        for index in 0..self.length {
            let (low, high) = (low.shr(index * self.step), high.shr(index * self.step));
            let (carry, either) = (ones & low, twos ^ high);
            over = over | twos & high | either & carry;
            (ones, twos) = (ones ^ low, either ^ carry);
        }
        over
    }

    /// Of the windows `open`, those that lack at most one and at most two of `discs`.
    ///
    /// ```text
    ///   discs   1 . 1 .      Cell by cell: at each gap, a window leaves
    ///   none    1 . . .      the strictest set that it is still in.
    ///   one     1 1 1 .
    ///   two     1 1 1 1
    /// ```
    #[inline(always)]
    pub fn lacking(self, discs: L, open: L) -> Lacking<L> {
        let (mut none, mut one, mut two) = (open & discs, open, open);
        for index in 1..self.length {
            let next = discs.shr(index * self.step);
            two = two & next | one;
            one = one & next | none;
            none = none & next;
        }
        Lacking { one, two }
    }
}
