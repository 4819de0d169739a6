//! Where each cell of a board lies in a word, and the masks that follow from that.
//!
//! ```text
//!   .  .  .     Bits run up each column in turn. Where the word has room, a spare
//!   2  6 10     bit tops each column, so that one word can hold a position's key.
//!   1  5  9     The rules of play never rely on it: masks keep lines from
//!   0  4  8     wrapping, which lets 10x6, 9x7 and 8x8 fit 64 bits.
//! ```

use super::lanes::{Lanes, Word};
use super::weights::Weights;
use crate::rules::Direction::{self, Across, Falling, Rising, Up};
use crate::rules::{Cell, Shape};

/// The most columns that a bitboard can have.
pub const MAX_COLUMNS: usize = 64;

/// The order of [`Layout::directions`].
const DIRECTIONS: [Direction; 4] = [Across, Rising, Falling, Up];
/// The index of the horizontal direction in [`Layout::directions`].
pub const ACROSS: usize = 0;
/// The index of the vertical direction in [`Layout::directions`].
pub const VERTICAL: usize = 3;

/// One direction of line. A window is a run of cells of the winning length, named by its first bit.
#[derive(Clone, Copy, Debug)]
pub struct LineDirection<W> {
    /// The bits from one cell of a window to the next; 0 if no window fits.
    pub step: u64,
    /// The first bit of every window.
    pub starts: W,
}

/// A shape, laid out in a word `W`.
#[derive(Clone, Debug)]
pub struct Layout<W> {
    pub shape: Shape,
    /// The weights of the move order, which the kernel reads beside the masks.
    pub weights: Weights,
    /// The winning length, cut down to one more than fits, where it is longer still.
    pub connect: u64,
    /// The bits from one column to the next.
    pub stride: u64,
    pub board: W,
    pub bottom: W,
    pub top: W,
    /// The top row, and every second row below it.
    pub top_parity: W,
    /// Across, the two diagonals, and vertical.
    pub directions: [LineDirection<W>; 4],
    /// The first column, the third, and so on.
    pub alternate_columns: W,
    /// For each number of rows, the cells beneath that many top rows.
    pub beneath_rows: [W; 4],
    /// The cells of the first column.
    first_column: W,
    /// For each bit, how far its column is from the nearer side.
    centrality: [u8; 128],
}

impl<W: Word> Layout<W> {
    /// Lays `shape` out, if it fits. Only a 64-bit word may do without the spare bits.
    pub fn new(shape: Shape, weights: &Weights) -> Option<Self> {
        let (columns, rows) = (shape.columns(), shape.rows());
        let spare = columns * (rows + 1) <= W::BITS;
        if !spare && (W::BITS > 64 || shape.cells() > W::BITS) {
            return None;
        }
        let stride = rows + usize::from(spare);
        let mask = |keep: &dyn Fn(Cell) -> bool| mask_of(shape, stride, keep);
        let from_side = |index: usize| index.min(columns.saturating_sub(index + 1));
        Some(Self {
            shape,
            weights: weights.clone(),
            connect: shape.connect().min(columns.max(rows) + 1) as u64,
            stride: stride as u64,
            board: mask(&|_| true),
            bottom: mask(&|cell| cell.row == 0),
            top: mask(&|cell| cell.row == rows - 1),
            top_parity: mask(&|cell| (rows - cell.row) % 2 == 1),
            directions: DIRECTIONS.map(|direction| line_direction(shape, stride, direction)),
            alternate_columns: mask(&|cell| cell.column.index() % 2 == 0),
            beneath_rows: std::array::from_fn(|top| mask(&|cell| cell.row + top < rows)),
            first_column: mask(&|cell| cell.column.index() == 0),
            centrality: std::array::from_fn(|bit| from_side(bit / stride) as u8),
        })
    }

    /// The cells of which `keep` is true.
    pub fn mask(&self, keep: impl Fn(Cell) -> bool) -> W {
        mask_of(self.shape, self.stride as usize, &keep)
    }

    /// Whether each column has a spare bit on top.
    pub fn has_spare_bits(&self) -> bool {
        self.stride > self.shape.rows() as u64
    }

    /// The index of the column of `cell`.
    pub fn column(&self, cell: W) -> usize {
        cell.lowest() / self.stride as usize
    }

    /// How far the column of `cell` is from the nearer side.
    #[inline(always)]
    pub fn centrality(&self, cell: W) -> u64 {
        self.centrality[cell.lowest() % 128].into()
    }

    /// The cell above each of `cells`. The top row is masked so that it cannot wrap.
    #[inline(always)]
    pub fn above<L: Lanes<Word = W>>(&self, cells: L) -> L {
        (cells & !L::splat(self.top)).shl(1)
    }

    /// The cell below each of `cells`. The bottom row is masked so that it cannot wrap.
    #[inline(always)]
    pub fn below<L: Lanes<Word = W>>(&self, cells: L) -> L {
        (cells & !L::splat(self.bottom)).shr(1)
    }

    /// The lowest free cell of each column.
    ///
    /// ```text
    ///   occupied   << 1 | bottom   & !occupied
    ///     .  .         1  .           1  .
    ///     1  .         1  1           .  1
    /// ```
    #[inline(always)]
    pub fn playable<L: Lanes<Word = W>>(&self, occupied: L) -> L {
        (occupied.shl(1) | L::splat(self.bottom)) & !occupied & L::splat(self.board)
    }

    /// In each column, the cells up to and including the lowest of `marks`; all, if it has none.
    ///
    /// ```text
    ///   marks   | top   - bottom   xor
    ///     .       1        1        .
    ///     1       1        .        1
    ///     .       .        1        1
    /// ```
    #[inline(always)]
    pub fn up_to<L: Lanes<Word = W>>(&self, marks: L) -> L {
        let stops = marks | L::splat(self.top);
        stops ^ stops.minus(L::splat(self.bottom))
    }

    /// In each column, the cells above the lowest of `marks`.
    #[inline(always)]
    pub fn beyond<L: Lanes<Word = W>>(&self, marks: L) -> L {
        L::splat(self.board) & !self.up_to(marks)
    }

    /// The cells mirrored from left to right.
    pub fn mirror(&self, cells: W) -> W {
        let last = self.shape.columns() as u64 - 1;
        (0..=last).fold(W::ZERO, |mirrored, index| {
            let column = cells.shr(index * self.stride) & self.first_column;
            mirrored | column.shl((last - index) * self.stride)
        })
    }
}

/// The bits of the cells of which `keep` is true.
fn mask_of<W: Word>(shape: Shape, stride: usize, keep: &dyn Fn(Cell) -> bool) -> W {
    let kept = shape.each_cell().filter(|&cell| keep(cell));
    kept.fold(W::ZERO, |mask, cell| {
        mask | W::ONE.shl((cell.column.index() * stride + cell.row) as u64)
    })
}

/// The windows that run in one direction.
fn line_direction<W: Word>(shape: Shape, stride: usize, direction: Direction) -> LineDirection<W> {
    let reach = shape.connect().min(Shape::MAX_SIDE + 1) as isize - 1;
    let starts = mask_of(shape, stride, &|cell| {
        shape.step(cell, direction, reach).is_some()
    });
    let (across, up) = direction.offset();
    let step = across * stride as isize + up;
    let step = if starts == W::ZERO { 0 } else { step as u64 };
    LineDirection { step, starts }
}
