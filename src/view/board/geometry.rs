//! The board's measurements: the size of a cell, and which cells are in view.

use std::ops::Range;

use super::scene::Scene;
use crate::notation;
use crate::rules::{Cell, Column};

/// The characters across a cell and the lines down it, with its share of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    pub width: u16,
    pub height: u16,
}

/// Shorthand for the tables below.
const fn cell(width: u16, height: u16) -> CellSize {
    CellSize { width, height }
}

/// A glyph with room for a space between the labels of an evaluation, and used only for one.
const SPACED: CellSize = cell(4, 1);
/// The sizes where blocks can be drawn, largest first.
const PIXEL_SIZES: &[CellSize] = &[
    cell(10, 5),
    cell(8, 4),
    cell(6, 3),
    SPACED,
    cell(3, 1),
    cell(2, 1),
];
/// The sizes where a disc is one letter, which would be hard to see in a larger cell.
const LETTER_SIZES: &[CellSize] = &[cell(6, 2), cell(4, 2), SPACED, cell(3, 1), cell(2, 1)];

impl CellSize {
    /// Whether it holds a disc made of blocks, rather than one glyph.
    pub const fn is_round(self) -> bool {
        self.height >= 3
    }

    /// The place of each of its characters, line by line.
    pub fn characters(self) -> impl Iterator<Item = (u16, u16)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }

    /// The characters that the frame adds to the width of the cells.
    const fn margins(self) -> u16 {
        match (self.height, self.width) {
            (1, 2) => 3,
            (1 | 3.., _) => 2,
            _ => 1,
        }
    }
}

/// Where everything on a board goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub cell: CellSize,
    /// The indexes of the columns in view.
    pub columns: Range<usize>,
    /// The rows in view, counted from the bottom.
    pub rows: Range<usize>,
    /// The lines for the cursor's disc. The evaluation takes the last, so it never shrinks the cells.
    pub top_lines: u16,
}

impl Geometry {
    /// The largest cell at which the whole board fits in `room`, if any does.
    pub fn whole(scene: &Scene, pixels: bool, (width, height): (u16, u16)) -> Option<Self> {
        let shape = scene.game.shape();
        let sizes = if pixels { PIXEL_SIZES } else { LETTER_SIZES };
        let mut whole = (sizes.iter())
            .filter(|cell| cell.width > 2 || !notation::is_wide(shape))
            .filter(|&&cell| cell != SPACED || scene.evaluation.is_some())
            .map(|&cell| Self {
                cell,
                columns: 0..shape.columns(),
                rows: 0..shape.rows(),
                top_lines: 1,
            })
            .find(|whole| whole.width() <= width && whole.height() <= height)?;
        let disc = if whole.cell.is_round() {
            whole.cell.height
        } else {
            1
        };
        let wanted = disc + u16::from(scene.evaluation.is_some());
        whole.top_lines = wanted.min(1 + height - whole.height());
        Some(whole)
    }

    /// The smallest cell, and as much of the board around `scene.watched` as `room` holds.
    pub fn scrolled(scene: &Scene, (width, height): (u16, u16)) -> Self {
        let shape = scene.game.shape();
        let narrow = 3 * shape.columns() + 2 > width.into() && !notation::is_wide(shape);
        let cell = cell(if narrow { 2 } else { 3 }, 1);
        let across = width.saturating_sub(cell.margins()) / cell.width;
        let top_row = |column| scene.game.grid().top(column).map_or(0, |cell| cell.row);
        // The row above a column's top disc is where the next one lands.
        let [first, second] = scene.watched.map(top_row);
        let landing = (first + 1).min(shape.rows() - 1);
        let down = height.saturating_sub(2);
        Self {
            cell,
            columns: window(shape.columns(), across, &scene.watched.map(Column::index)),
            rows: window(shape.rows(), down, &[first, landing, second]),
            top_lines: 1,
        }
    }

    /// The characters across the board.
    pub fn width(&self) -> u16 {
        self.columns.len() as u16 * self.cell.width + self.cell.margins()
    }

    /// The lines of the cursor's disc, the numbers and the frame.
    pub fn height(&self) -> u16 {
        let rim = u16::from(self.cell.height > 1);
        self.top_lines + 1 + self.rows.len() as u16 * self.cell.height + rim
    }

    /// Every cell in view.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.columns.clone().map(Column::at);
        columns.flat_map(|column| self.rows.clone().map(move |row| Cell { column, row }))
    }

    /// How far the middle of a column in view is from the board's left edge.
    pub fn centre_x(&self, column: Column) -> u16 {
        let first = if self.cell.height == 1 {
            2
        } else {
            self.cell.width / 2
        };
        first + column.index().saturating_sub(self.columns.start) as u16 * self.cell.width
    }

    /// Where text of some `width` starts when it is centred on a column.
    pub fn text_x(&self, column: Column, width: usize) -> u16 {
        // The middle of a round disc is between two characters.
        let width = (width as u16).saturating_sub(self.cell.is_round().into());
        self.centre_x(column) - width / 2
    }

    /// How far the first character of a column in view is from the board's left edge.
    pub fn left(&self, column: Column) -> u16 {
        self.centre_x(column) - (self.cell.width - 1) / 2
    }

    /// How far the first line of a row in view is from the top of the frame.
    pub fn top(&self, row: usize) -> u16 {
        (self.rows.end - 1).saturating_sub(row) as u16 * self.cell.height
    }

    /// How far the middle of a row in view is from the top of the frame.
    pub fn centre_y(&self, row: usize) -> u16 {
        self.top(row) + self.cell.height / 2
    }
}

/// A run of at most `room` out of `total` that holds the first of `wanted`, and the rest if it can.
fn window(total: usize, room: u16, wanted: &[usize]) -> Range<usize> {
    let len = usize::from(room).clamp(1, total);
    let main = wanted[0];
    // Moving in strides keeps the board still under most key presses.
    let stride = (len / 3).max(1);
    let middle = main / stride * stride + stride / 2;
    let (mut low, mut high) = (main, main);
    for &other in wanted {
        if high.max(other) - low.min(other) < len {
            (low, high) = (low.min(other), high.max(other));
        }
    }
    let start = middle.saturating_sub(len / 2);
    let start = start
        .clamp((high + 1).saturating_sub(len), low)
        .min(total - len);
    start..start + len
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn the_cell_is_the_largest_that_fits() {
        let game = game("-");
        let size = |room| Geometry::whole(&Scene::still(&game), true, room).map(|it| it.cell);
        assert_eq!(size((120, 37)), Some(cell(10, 5)));
        assert_eq!(size((80, 27)), Some(cell(8, 4)));
        assert_eq!(size((44, 21)), Some(cell(6, 3)));
        assert_eq!(size((43, 21)), Some(cell(3, 1)));
        assert_eq!(size((17, 8)), Some(cell(2, 1)));
        assert_eq!(size((16, 8)), None);
    }

    #[test]
    fn a_window_holds_what_is_wanted() {
        for (main, other, room) in (0..30 * 30 * 12).map(|n| (n % 30, n / 30 % 30, 1 + n / 900)) {
            let shown = window(30, room as u16, &[main, other]);
            assert!(shown.contains(&main) && shown.len() == room && shown.end <= 30);
            assert_eq!(shown.contains(&other), main.abs_diff(other) < room);
        }
    }
}
