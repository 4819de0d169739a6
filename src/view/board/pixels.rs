//! The large board: round discs from half blocks, which fall behind the frame.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::geometry::Geometry;
use super::scene::{Hole, Scene};
use crate::rules::{Cell, Column, Disc};
use crate::view::painter::Painter;
use crate::view::theme::Palette;
use crate::view::widgets::Canvas;

/// Draws the cursor's disc in `above`, and the frame with its discs in `frame`.
pub fn draw(
    painter: &mut Painter,
    scene: &Scene,
    geometry: &Geometry,
    palette: Palette,
    above: Rect,
    frame: Rect,
) {
    let picture = Picture {
        scene,
        geometry,
        palette,
        pitch: geometry.cell.width.into(),
    };
    let height = 2 * i32::from(above.height);
    painter.widget(Canvas(|x, y| picture.cursor_disc(x, y, height)), above);
    painter.widget(Canvas(|x, y| picture.frame(x, y)), frame);
    if scene.classic {
        picture.draw_letters(painter, frame);
    }
}

/// The colour of each pixel of a board.
struct Picture<'a> {
    scene: &'a Scene<'a>,
    geometry: &'a Geometry,
    palette: Palette,
    /// The pixels from one hole's centre to the next; a disc is one less across.
    pitch: i32,
}

impl Picture<'_> {
    /// Writes `O` or `X` on each disc of the classic game; the last one is underlined.
    fn draw_letters(&self, painter: &mut Painter, frame: Rect) {
        let (geometry, palette) = (self.geometry, self.palette);
        for cell in geometry.cells() {
            let (disc, style) = match self.scene.hole(cell) {
                Hole::Disc(disc) => (disc, Style::new()),
                Hole::Last(disc) => (disc, Style::new().underlined()),
                Hole::Empty | Hole::Preview(_) | Hole::Tinted(_) => continue,
            };
            let style = style.fg(palette.hole).bg(palette.disc(disc));
            let letter = Span::styled(painter.glyph(disc, true).to_string(), style);
            let (x, y) = (geometry.centre_x(cell.column), geometry.centre_y(cell.row));
            painter.text(frame.x + x, frame.y + y, letter);
        }
    }

    /// A pixel of the strip above the board, where the cursor's disc shrinks to the `height` left.
    fn cursor_disc(&self, x: i32, y: i32, height: i32) -> Option<Color> {
        let (column, disc) = self.scene.cursor?;
        let dx = x - i32::from(self.geometry.centre_x(column));
        let inside = match self.radius().min((height - 1) / 2) {
            0 => dx.abs() <= 2 - y,
            1 if !self.palette.is_diamond(disc) => dx.abs() <= 1 + i32::from(y == 1 || y == 2),
            radius => self.covers(disc, radius, dx, y - radius),
        };
        inside.then(|| self.palette.disc(disc))
    }

    /// A pixel of the frame, or of what shows through one of its holes.
    fn frame(&self, x: i32, y: i32) -> Option<Color> {
        let half = self.pitch / 2;
        let (dx, dy) = (x % self.pitch - half, y % self.pitch - half);
        if let Some(cell) = self
            .cell_at(x, y)
            .filter(|_| in_circle(self.radius(), dx, dy))
        {
            let colour = self
                .falling(cell, dx, y)
                .or_else(|| self.resting(cell, dx, dy));
            return Some(colour.unwrap_or(self.palette.hole));
        }
        // A bar of the frame lies between cells, and is highlighted if the cell on either side is highlighted.
        let highlighted = |(x, y)| {
            self.cell_at(x, y)
                .is_some_and(|cell| self.scene.highlighted.contains(&cell))
        };
        let highlighted = [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)]
            .into_iter()
            .any(highlighted);
        Some(if highlighted {
            self.palette.glow
        } else {
            self.palette.frame
        })
    }

    /// The colour of what lies in `cell`, this far from its centre.
    fn resting(&self, cell: Cell, dx: i32, dy: i32) -> Option<Color> {
        let radius = self.radius();
        let dot = dx.abs() + dy.abs() <= radius / 3 && !self.scene.classic;
        match self.scene.hole(cell) {
            Hole::Last(_) if dot => Some(self.palette.hole),
            Hole::Disc(disc) | Hole::Last(disc) => self
                .covers(disc, radius, dx, dy)
                .then(|| self.palette.disc(disc)),
            Hole::Preview(disc) => {
                let ring =
                    self.covers(disc, radius, dx, dy) && !self.covers(disc, radius - 1, dx, dy);
                ring.then(|| self.palette.faint(disc))
            }
            Hole::Tinted(disc) => self
                .covers(disc, radius, dx, dy)
                .then(|| self.palette.faint(disc)),
            Hole::Empty => None,
        }
    }

    /// The colour of the falling disc, where it passes behind the hole of `cell`.
    fn falling(&self, cell: Cell, dx: i32, y: i32) -> Option<Color> {
        let (target, disc, fallen) = self.scene.falling()?;
        let rows_down = (self.geometry.rows.end - target.row) as i32;
        let centre = (fallen * (rows_down * self.pitch) as f32) as i32 - self.pitch / 2;
        let covered =
            target.column == cell.column && self.covers(disc, self.radius(), dx, y - centre);
        covered.then(|| self.palette.disc(disc))
    }

    /// The cell whose square holds a pixel, with the bars to its left and above it.
    fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let geometry = self.geometry;
        let across = usize::try_from(x.div_euclid(self.pitch)).ok()?;
        let down = usize::try_from(y.div_euclid(self.pitch)).ok()?;
        let row = geometry.rows.end.checked_sub(down + 1)?;
        let column = geometry
            .columns
            .contains(&across)
            .then(|| Column::at(across))?;
        Some(Cell { column, row })
    }

    /// Whether a disc of `radius` reaches a pixel this far from its centre.
    fn covers(&self, disc: Disc, radius: i32, dx: i32, dy: i32) -> bool {
        match self.palette.is_diamond(disc) {
            true => dx.abs() + dy.abs() <= radius,
            false => in_circle(radius, dx, dy),
        }
    }

    /// The pixels from a hole's centre pixel to its edge.
    const fn radius(&self) -> i32 {
        self.pitch / 2 - 1
    }
}

/// Whether a pixel's centre is within half a pixel of a circle of `radius`.
const fn in_circle(radius: i32, dx: i32, dy: i32) -> bool {
    dx * dx + dy * dy <= radius * radius + radius
}
