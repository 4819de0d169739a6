//! The board's measurements: the size of a cell, and which cells are in view.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use super::scene::Scene;
use crate::notation;
use crate::rules::{Cell, Column, Shape};
use crate::ui::{Blocks, Painter};

/// The most lines down a cell.
const TALLEST: u16 = 7;

/// The sizes at which a disc is one character, largest first. A letter would be lost in a larger cell.
const GLYPH_SIZES: [(u16, u16); 5] = [(6, 2), (4, 2), (4, 1), (3, 1), (2, 1)];

/// Where everything on a board goes. From the top: the held disc, the evaluation, the numbers and the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The characters across a cell and the lines down it, with its share of the frame.
    pub(super) cell: Size,
    /// Whether a disc is a figure of blocks or pixels, rather than one character.
    pub(super) is_round: bool,
    /// The indexes of the columns in view.
    pub(super) columns: Range<usize>,
    /// The rows in view, counted from the bottom.
    pub(super) rows: Range<usize>,
    /// The lines above the numbers. The evaluation takes the last, so it never moves the board.
    pub top_lines: u16,
    /// The board's top left corner on the screen.
    pub(super) origin: Position,
    /// Whether every cell is in view.
    pub is_whole: bool,
}

impl Geometry {
    /// The largest board of this `shape` that fits in `room`, or else as much of it as does.
    pub fn fit(painter: &Painter, shape: Shape, room: (u16, u16)) -> Self {
        // Pixels are round in any cell, so they take the narrower one, and leave more to the panel.
        let has_pixels = painter.picture_palette.is_some();
        let bias = if has_pixels { 0.2 } else { 0.5 };
        let is_fine = has_pixels || painter.capabilities.blocks == Blocks::Mosaic;
        let heights = (if is_fine { 2 } else { 3 }..=TALLEST).rev();
        let heights = heights.filter(|_| painter.block_palette().is_some());
        let widths = |height: u16| {
            let square = f32::from(height) * painter.capabilities.aspect;
            [square + bias, square].map(|width| (width as u16, height))
        };
        let round = heights.flat_map(widths).map(|size| (size, true));
        let glyphs = GLYPH_SIZES.into_iter().filter(|it| {
            (it.1 == 1 || painter.block_palette().is_none())
                && (it.0 > 2 || !notation::is_wide(shape))
        });
        let mut all = round
            .chain(glyphs.map(|size| (size, false)))
            .map(|(size, is_round)| Self::whole(shape, size, is_round));
        let Some(mut whole) = all.find(|it| it.width() <= room.0 && it.height() <= room.1) else {
            return Self::part(shape, room);
        };
        let disc = if whole.is_round { whole.cell.height } else { 1 };
        whole.top_lines = (disc + 1).min(1 + room.1 - whole.height());
        whole
    }

    /// All of a board of this `shape`, with cells of this `size`.
    fn whole(shape: Shape, size: (u16, u16), is_round: bool) -> Self {
        Self {
            cell: size.into(),
            is_round,
            columns: 0..shape.columns(),
            rows: 0..shape.rows(),
            top_lines: 1,
            origin: Position::ORIGIN,
            is_whole: true,
        }
    }

    /// As many of the smallest cells as `room` holds.
    fn part(shape: Shape, (width, height): (u16, u16)) -> Self {
        let is_narrow = 3 * shape.columns() + 2 > width.into() && !notation::is_wide(shape);
        let mut part = Self::whole(shape, (if is_narrow { 2 } else { 3 }, 1), false);
        let (left, right) = part.margins();
        part.columns.end = usize::from(width.saturating_sub(left + right) / part.cell.width)
            .clamp(1, shape.columns());
        part.rows.end = usize::from(height.saturating_sub(2)).clamp(1, shape.rows());
        part.is_whole = false;
        part
    }

    /// This board with its corner at `origin`, scrolled to what `scene` watches.
    pub(super) fn placed(self, origin: Position, scene: &Scene) -> Self {
        let shape = scene.game.shape();
        let top_row = |column| scene.game.grid().top(column).map_or(0, |cell| cell.row);
        let [first, second] = scene.watched.map(top_row);
        // The row above a column's top disc is where the next one lands.
        let landing = (first + 1).min(shape.rows() - 1);
        let watched = scene.watched.map(Column::index);
        Self {
            columns: window(shape.columns(), self.columns.len(), &watched),
            rows: window(shape.rows(), self.rows.len(), &[first, landing, second]),
            origin,
            ..self
        }
    }

    /// How good a view it gives, for comparing: the lines of a cell, and then the cells in view.
    pub fn size(&self) -> (u16, usize) {
        (self.cell.height, self.columns.len() * self.rows.len())
    }

    /// The characters across the board.
    pub fn width(&self) -> u16 {
        self.margins().0 + self.columns.len() as u16 * self.cell.width + self.margins().1
    }

    /// The lines from the held disc to the bottom of the frame.
    pub fn height(&self) -> u16 {
        let cells = self.top_lines + 1 + self.rows.len() as u16 * self.cell.height;
        cells + u16::from(self.cell.height > 1)
    }

    /// The frame, whose first line holds the numbers.
    pub(super) fn frame(&self) -> Rect {
        let top = self.origin.y + self.top_lines;
        let height = self.height() - self.top_lines;
        Rect::new(self.origin.x, top, self.width(), height)
    }

    /// The columns in view.
    pub(super) fn each_column(&self) -> impl Iterator<Item = Column> + use<> {
        self.columns.clone().map(Column::at)
    }

    /// Every cell in view.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.each_column()
            .flat_map(|column| self.rows.clone().map(move |row| Cell { column, row }))
    }

    /// All of the board that belongs to a column in view, from the held disc down.
    pub(super) fn strip(&self, column: Column) -> Rect {
        self.slice(column, self.origin.y, self.height())
    }

    /// So many lines of a column in view, from the line `top` of the screen down.
    pub(super) fn slice(&self, column: Column, top: u16, height: u16) -> Rect {
        let place = column.index().saturating_sub(self.columns.start) as u16;
        let left = self.origin.x + self.margins().0 + place * self.cell.width;
        Rect::new(left, top, self.cell.width, height)
    }

    /// The characters of a cell in view.
    pub(super) fn area(&self, cell: Cell) -> Rect {
        let rows_above = (self.rows.end - 1).saturating_sub(cell.row) as u16;
        let top = self.frame().y + 1 + rows_above * self.cell.height;
        self.slice(cell.column, top, self.cell.height)
    }

    /// The character at the centre of a cell in view. A disc is centred on one, so that its label is too.
    pub(super) fn centre(&self, cell: Cell) -> Position {
        let area = self.area(cell);
        Position::new(area.x + (area.width - 1) / 2, area.y + area.height / 2)
    }

    /// The characters of frame to the left of the cells and to their right. An even cell has its spare one on the right.
    fn margins(&self) -> (u16, u16) {
        match (self.is_round, self.cell.height, self.cell.width) {
            (false, 2, _) => (1, 0),
            (_, _, width) => (2 - width % 2, 1),
        }
    }
}

/// A run of `len` out of `total` that holds the first of `wanted`, and the rest if it can.
fn window(total: usize, len: usize, wanted: &[usize]) -> Range<usize> {
    // Moving in strides keeps the board still under most key presses.
    let (main, stride) = (wanted[0], (len / 3).max(1));
    let middle = main / stride * stride + stride / 2;
    let (mut low, mut high) = (main, main);
    for &other in wanted {
        if high.max(other) - low.min(other) < len {
            (low, high) = (low.min(other), high.max(other));
        }
    }
    let start = middle
        .saturating_sub(len / 2)
        .clamp((high + 1).saturating_sub(len), low)
        .min(total - len);
    start..start + len
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::ui::tests::{COLOUR, choices};

    fn cell(aspect: f32, room: (u16, u16)) -> Option<(u16, u16)> {
        let (mut buffer, mut capabilities) = (Buffer::default(), COLOUR);
        capabilities.aspect = aspect;
        let fitted = Geometry::fit(
            &Painter::new(&mut buffer, capabilities, &choices()),
            Shape::STANDARD,
            room,
        );
        fitted
            .is_whole
            .then_some((fitted.cell.width, fitted.cell.height))
    }

    #[test]
    fn the_cell_is_the_largest_that_fits() {
        assert_eq!(cell(2.0, (120, 37)), Some((10, 5)));
        assert_eq!(cell(2.0, (80, 27)), Some((8, 4)));
        assert_eq!(cell(2.0, (45, 21)), Some((6, 3)));
        assert_eq!(cell(2.0, (30, 21)), Some((3, 1)));
        assert_eq!(cell(2.0, (17, 8)), Some((2, 1)));
        assert_eq!(cell(2.0, (16, 8)), None);
    }

    #[test]
    fn the_cell_is_the_one_nearest_to_square() {
        assert_eq!(cell(2.3, (60, 23)), Some((7, 3)));
        assert_eq!(cell(2.3, (50, 23)), Some((6, 3)));
        assert_eq!(cell(1.7, (60, 23)), Some((5, 3)));
    }

    #[test]
    fn a_window_holds_what_is_wanted() {
        for (main, other, room) in (0..30 * 30 * 12).map(|n| (n % 30, n / 30 % 30, 1 + n / 900)) {
            let shown = window(30, room, &[main, other]);
            assert!(shown.contains(&main) && shown.len() == room && shown.end <= 30);
            assert_eq!(shown.contains(&other), main.abs_diff(other) < room);
        }
    }
}
