//! The windows of a board: every run of cells that is just long enough to win.

use std::ops::Range;

use crate::rules::{Cell, Direction, Disc, Shape};

/// A cell packed into one number: its column above [`ROW_BITS`] bits of row.
pub(super) type Slot = u16;

/// Enough bits for any row.
pub(super) const ROW_BITS: usize = 7;

/// The slot of the cell at a zero-based `column` and `row`.
pub(super) const fn slot(column: usize, row: usize) -> Slot {
    (column << ROW_BITS | row) as Slot
}

/// What one window holds. Pairs are indexed by side, Red first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    /// How many discs each side has in it.
    pub held: [u8; 2],
    /// How promising its place is for each side.
    pub worth: [u8; 2],
    /// Its empty slots XORed together, which names the last of them without a scan.
    pub gaps: Slot,
}

/// For each [`Direction`], the numbers of the windows that pass through one cell.
pub(super) type Spans = [Range<u16>; 4];

/// The empty windows of `shape`, and the spans of each slot.
///
/// Windows are numbered along their lines, so those through a cell lie side by side.
pub(super) fn lay_out(shape: Shape) -> (Vec<Window>, Vec<Spans>) {
    let mut windows = Vec::new();
    let mut spans = vec![Spans::default(); shape.columns() << ROW_BITS];
    let connect = shape.connect();
    for (way, direction) in Direction::ALL.into_iter().enumerate() {
        for line in lines(shape, direction).filter(|line| line.len() >= connect) {
            let first = windows.len();
            let runs = line.windows(connect);
            windows.extend(runs.map(|cells| empty_window(shape, direction, cells)));
            for (place, &cell) in line.iter().enumerate() {
                let start = first + place.saturating_sub(connect - 1);
                let end = windows.len().min(first + place + 1);
                spans[usize::from(slot_of(cell))][way] = start as u16..end as u16;
            }
        }
    }
    (windows, spans)
}

/// The side that gets a cell in `row` if every other column fills up first.
pub(super) const fn heir(shape: Shape, row: usize) -> Disc {
    Disc::after(shape.cells() - shape.rows() + row)
}

/// The slot of a cell of the rules.
const fn slot_of(cell: Cell) -> Slot {
    slot(cell.column.index(), cell.row)
}

/// Every line in `direction`, from edge to edge.
fn lines(shape: Shape, direction: Direction) -> impl Iterator<Item = Vec<Cell>> {
    let onwards = move |cell: &Cell| cell.step(direction, 1, shape);
    shape
        .each_cell()
        .filter(move |cell| cell.step(direction, -1, shape).is_none())
        .map(move |start| std::iter::successors(Some(start), onwards).collect())
}

/// The window over `cells`. Upright lines are easy to stop, and a row favours its heir.
fn empty_window(shape: Shape, direction: Direction, cells: &[Cell]) -> Window {
    let worth = |side| match direction {
        Direction::Up => 1,
        Direction::Across if heir(shape, cells[0].row) == side => 5,
        Direction::Across | Direction::Rising | Direction::Falling => 3,
    };
    Window {
        held: [0; 2],
        worth: [Disc::Red, Disc::Yellow].map(worth),
        gaps: cells.iter().fold(0, |gaps, &cell| gaps ^ slot_of(cell)),
    }
}
