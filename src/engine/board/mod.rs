//! A board of any size that counts, move by move, the discs in each window.
//!
//! The estimate, the model and the general prover search on it. Columns are zero-based indices here. A
//! threat is an empty cell that would complete a line.

pub mod windows;

use std::ops::Range;

use windows::{CellId, ROW_BITS, Window, WindowRanges, cell_id};

use crate::rules::{Direction, Disc, Shape};
use crate::util::rng::SeededRng;

/// What the opponent's threats leave to the side to move.
pub enum Forced {
    No,
    Block(usize),
    Lost,
}

/// An unfinished or tied game. A winning move is seen as a threat, and is never played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    discs: usize,
    heights: Vec<u8>,
    /// For each cell id, the windows through that cell.
    ranges: Vec<WindowRanges>,
    windows: Vec<Window>,
    /// The discs in a window that lacks just one.
    threat_discs: u8,
    threats: Threats,
}

impl Board {
    /// The empty board.
    pub fn new(shape: Shape) -> Self {
        let (windows, ranges) = windows::lay_out(shape);
        Self {
            shape,
            discs: 0,
            heights: vec![0; shape.columns()],
            threats: Threats {
                counts: vec![[0; 2]; ranges.len()],
                rows: vec![[0; 2]; shape.columns()],
            },
            ranges,
            windows,
            threat_discs: (shape.connect() - 1).min(Shape::MAX_SIDE) as u8,
        }
    }

    /// Its size and winning length.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// How many discs have been played.
    pub const fn discs(&self) -> usize {
        self.discs
    }

    /// How many cells are empty.
    pub const fn free(&self) -> usize {
        self.shape.cells() - self.discs
    }

    /// The side to move.
    pub const fn turn(&self) -> Disc {
        Disc::after(self.discs)
    }

    /// How many windows it has.
    pub const fn window_count(&self) -> usize {
        self.windows.len()
    }

    /// The number of discs in `column`, which is also the row of the next one.
    pub fn height(&self, column: usize) -> usize {
        usize::from(self.heights[column])
    }

    /// Where the next disc in `column` would rest.
    pub fn landing(&self, column: usize) -> CellId {
        cell_id(column, self.height(column))
    }

    /// The threats of `side` in `column`: bit 0 is the landing cell, bit 1 the cell above it.
    pub fn threats(&self, side: Disc, column: usize) -> u128 {
        self.threats.rows[column][side as usize] >> self.heights[column]
    }

    /// Whether `side` would win in the cell that is `above` rows over the landing cell of `column`.
    pub fn wins_at(&self, side: Disc, column: usize, above: u8) -> bool {
        self.threats(side, column) >> above & 1 != 0
    }

    /// Looks for the opponent's wins in one. Two of them, or one beneath another, cannot be met.
    pub fn forced(&self) -> Forced {
        let (opponent, columns) = (self.turn().other(), 0..self.shape().columns());
        let mut urgent = columns.filter(|&column| self.wins_at(opponent, column, 0));
        match (urgent.next(), urgent.next()) {
            (None, _) => Forced::No,
            (Some(column), None) if !self.wins_at(opponent, column, 1) => Forced::Block(column),
            _ => Forced::Lost,
        }
    }

    /// Whether one more disc of `side` would fill `window`.
    pub fn is_threat(&self, window: &Window, side: Disc) -> bool {
        window.holds_only(side, self.threat_discs)
    }

    /// The windows through the cell `above` rows over the landing cell, for each [`Direction`].
    ///
    /// The row past the top has no windows.
    #[inline(always)]
    pub fn windows_at(&self, column: usize, above: usize) -> impl Iterator<Item = &[Window]> {
        let ranges = &self.ranges[usize::from(self.landing(column)) + above];
        ranges.iter().map(|range| &self.windows[indices(range)])
    }

    /// The numbers of the windows through the landing cell of `column`, for each [`Direction`].
    pub fn window_numbers(&self, column: usize) -> &WindowRanges {
        &self.ranges[usize::from(self.landing(column))]
    }

    /// The window that has this `number`.
    pub fn window(&self, number: u16) -> &Window {
        &self.windows[usize::from(number)]
    }

    /// The directions in which `side` would win in the empty cell `above` the landing cell.
    pub fn threat_directions(
        &self,
        side: Disc,
        column: usize,
        above: usize,
    ) -> impl Iterator<Item = Direction> {
        let threatens = move |window| self.is_threat(window, side);
        let directions = Direction::ALL
            .into_iter()
            .zip(self.windows_at(column, above));
        directions
            .filter(move |(_, windows)| windows.iter().any(threatens))
            .map(|(direction, _)| direction)
    }

    /// Drops a disc in a column that has room, and returns how many windows that touched.
    ///
    /// `visit` sees each of them without the disc, so that the caller can keep a total of its own.
    #[inline(always)]
    pub fn play(&mut self, column: usize, mut visit: impl FnMut(&Window)) -> usize {
        let (side, cell, mut touched) = (self.turn(), self.landing(column), 0);
        for range in &self.ranges[usize::from(cell)] {
            touched += range.len();
            for window in &mut self.windows[indices(range)] {
                visit(window);
                window.discs[side as usize] += 1;
                window.empty_cells ^= cell;
                if window.holds_only(side, self.threat_discs) {
                    self.threats.add(side, window.empty_cells);
                }
            }
        }
        self.heights[column] += 1;
        self.discs += 1;
        touched
    }

    /// Takes back the latest move, which was in `column`. `visit` sees the same as it did in `play`.
    #[inline(always)]
    pub fn undo(&mut self, column: usize, mut visit: impl FnMut(&Window)) {
        self.heights[column] -= 1;
        self.discs -= 1;
        let (side, cell) = (self.turn(), self.landing(column));
        for range in &self.ranges[usize::from(cell)] {
            for window in &mut self.windows[indices(range)] {
                if window.holds_only(side, self.threat_discs) {
                    self.threats.remove(side, window.empty_cells);
                }
                window.discs[side as usize] -= 1;
                window.empty_cells ^= cell;
                visit(window);
            }
        }
    }
}

/// A range of windows as a range for slicing.
fn indices(range: &Range<u16>) -> Range<usize> {
    usize::from(range.start)..usize::from(range.end)
}

/// Each side's threats. A filled cell keeps those it had, ready for when it is emptied again.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Threats {
    /// For each cell id, how many windows lack only that cell.
    counts: Vec<[u16; 2]>,
    /// For each column, a bit for each row whose count is not zero.
    rows: Vec<[u128; 2]>,
}

impl Threats {
    /// Counts one more window of `side` that lacks only `cell`.
    fn add(&mut self, side: Disc, cell: CellId) {
        let count = &mut self.counts[usize::from(cell)][side as usize];
        *count += 1;
        if *count == 1 {
            self.flip(side, cell);
        }
    }

    /// Takes back one [`add`](Self::add).
    fn remove(&mut self, side: Disc, cell: CellId) {
        let count = &mut self.counts[usize::from(cell)][side as usize];
        *count -= 1;
        if *count == 0 {
            self.flip(side, cell);
        }
    }

    /// Turns the bit of `cell` on or off.
    fn flip(&mut self, side: Disc, cell: CellId) {
        let (column, row) = (usize::from(cell >> ROW_BITS), cell % (1 << ROW_BITS));
        self.rows[column][side as usize] ^= 1 << row;
    }
}

/// A key that is updated on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zobrist {
    /// A random number for each cell id and side; `key` is the XOR of those in use.
    numbers: Vec<[u64; 2]>,
    key: u64,
}

impl Zobrist {
    /// The key of the empty board.
    pub fn new(shape: Shape) -> Self {
        let (mut rng, cell_ids) = (SeededRng::new(0), 0..shape.columns() << ROW_BITS);
        let numbers = cell_ids.map(|_| [rng.bits(), rng.bits()]).collect();
        Self { numbers, key: 0 }
    }

    /// The key as it stands.
    pub const fn key(&self) -> u64 {
        self.key
    }

    /// Adds a disc of `side` in `cell`, or removes it.
    pub fn toggle(&mut self, side: Disc, cell: CellId) {
        self.key ^= self.numbers[usize::from(cell)][side as usize];
    }
}
