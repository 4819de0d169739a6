//! The windows of a board: every run of cells that is just long enough to win.

use std::ops::Range;

use crate::rules::{Cell, Direction, Disc, Shape};

/// A cell packed into one number: `column << ROW_BITS | row`.
pub type CellId = u16;

/// Enough bits for any row.
pub const ROW_BITS: usize = 7;

/// The id of the cell at a zero-based `column` and `row`.
pub const fn cell_id(column: usize, row: usize) -> CellId {
    (column << ROW_BITS | row) as CellId
}

/// What one window holds. Pairs are indexed by side, Red first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// How many discs each side has in it.
    pub discs: [u8; 2],
    /// How much it counts for each side in an estimate.
    pub weight: [u8; 2],
    /// The XOR of its empty cells' ids. With one cell left, that is the cell: `a^b^c ^ a ^ c = b`.
    pub empty_cells: CellId,
    /// The cell at which it starts.
    pub first: CellId,
}

impl Window {
    /// Whether it holds exactly `discs` discs of `side`, and none of the other's.
    pub fn holds_only(&self, side: Disc, discs: u8) -> bool {
        self.discs[side as usize] == discs && self.discs[side.other() as usize] == 0
    }
}

/// For each [`Direction`], the range of the windows that pass through one cell.
pub type WindowRanges = [Range<u16>; 4];

/// The empty windows of `shape`, and their ranges for each cell id.
///
/// Windows are numbered along their lines, so those through a cell are adjacent. There are at
/// most four windows to a cell, so 16 bits number them.
pub fn lay_out(shape: Shape) -> (Vec<Window>, Vec<WindowRanges>) {
    let mut windows = Vec::new();
    let mut ranges = vec![WindowRanges::default(); shape.columns() << ROW_BITS];
    let connect = shape.connect();
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        for line in lines(shape, direction).filter(|line| line.len() >= connect) {
            let first = windows.len();
            let runs = line.windows(connect);
            windows.extend(runs.map(|cells| empty_window(shape, direction, cells)));
            for (place, &cell) in line.iter().enumerate() {
                let start = first + place.saturating_sub(connect - 1);
                let end = windows.len().min(first + place + 1);
                ranges[usize::from(id_of(cell))][index] = start as u16..end as u16;
            }
        }
    }
    (windows, ranges)
}

/// The side that gets a cell in `row` if every other column fills up first (zugzwang parity).
pub const fn row_owner(shape: Shape, row: usize) -> Disc {
    Disc::after(shape.cells() - shape.rows() + row)
}

/// The id of a cell of the rules.
const fn id_of(cell: Cell) -> CellId {
    cell_id(cell.column.index(), cell.row)
}

/// Every line in `direction`, from edge to edge.
fn lines(shape: Shape, direction: Direction) -> impl Iterator<Item = Vec<Cell>> {
    let next = move |cell: &Cell| shape.step(*cell, direction, 1);
    shape
        .each_cell()
        .filter(move |cell| shape.step(*cell, direction, -1).is_none())
        .map(move |start| std::iter::successors(Some(start), next).collect())
}

/// The window over `cells`. Vertical lines are easy to block, and a row favours its owner.
fn empty_window(shape: Shape, direction: Direction, cells: &[Cell]) -> Window {
    let weight = |side| match direction {
        Direction::Up => 1,
        Direction::Across if row_owner(shape, cells[0].row) == side => 5,
        Direction::Across | Direction::Rising | Direction::Falling => 3,
    };
    Window {
        discs: [0; 2],
        first: id_of(cells[0]),
        weight: [Disc::Red, Disc::Yellow].map(weight),
        empty_cells: cells
            .iter()
            .fold(0, |empty_cells, &cell| empty_cells ^ id_of(cell)),
    }
}
