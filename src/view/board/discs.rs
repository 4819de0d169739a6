//! The large board: round discs from block characters, which fall behind the frame.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::blocks::Block;
use super::figure::Figure;
use super::geometry::{CellSize, Geometry};
use super::scene::{Hole, Scene};
use crate::rules::{Cell, Disc};
use crate::view::painter::Painter;
use crate::view::theme::Palette;

/// Draws the cursor's disc in `above`, and the frame with its discs in `frame`.
pub fn draw(
    painter: &mut Painter,
    scene: &Scene,
    geometry: &Geometry,
    palette: Palette,
    above: Rect,
    frame: Rect,
) {
    let circle = Figure::circle(geometry.cell, painter.font);
    let picture = Picture {
        scene,
        geometry,
        palette,
        circle,
        round: circle.blocks(),
        diamond: circle.diamond().blocks(),
    };
    picture.draw_cursor_disc(painter, above);
    painter.fill(frame, Style::new().bg(palette.frame));
    for cell in geometry.cells() {
        picture.draw_cell(painter, cell, frame);
    }
}

/// A scene with the figures and colours that it is drawn in.
struct Picture<'a> {
    scene: &'a Scene<'a>,
    geometry: &'a Geometry,
    palette: Palette,
    circle: Figure,
    /// The characters of a round disc or a hole.
    round: Vec<Block>,
    /// The characters of a diamond.
    diamond: Vec<Block>,
}

impl Picture<'_> {
    /// Draws the disc in hand, which shrinks to the height of `area`.
    fn draw_cursor_disc(&self, painter: &mut Painter, area: Rect) {
        let Some((column, disc)) = self.scene.cursor.filter(|_| !area.is_empty()) else {
            return;
        };
        if area.height == 1 {
            let x = area.x + self.geometry.centre_x(column) - 1;
            return painter.text(x, area.y, painter.chip(disc, self.scene.classic));
        }
        let size = CellSize {
            height: area.height,
            ..self.geometry.cell
        };
        let figure = self.shaped(Figure::circle(size, painter.font), disc);
        let left = area.x + self.geometry.left(column);
        for ((x, y), block) in size.characters().zip(figure.blocks()) {
            let style = block.style(self.palette.disc(disc), Color::Reset);
            painter.character(Position::new(left + x, area.y + y), block.symbol, style);
        }
    }

    /// Draws one hole and what shows in it.
    ///
    /// A character has two colours. So on the outline, the frame takes one, and whatever fills most
    /// of the rest takes the other; and the frame closes round a diamond.
    fn draw_cell(&self, painter: &mut Painter, cell: Cell, frame: Rect) {
        let (outline, ground) = self.filling(cell);
        let falling = self.falling(cell);
        let left = frame.x + self.geometry.left(cell.column);
        let top = frame.y + self.geometry.top(cell.row);
        for ((x, y), &edge) in self.geometry.cell.characters().zip(outline) {
            let at = Position::new(left + x, top + y);
            if edge.mask == 0 || !frame.contains(at) {
                continue;
            }
            let parts = falling.iter().map(|it| (it.0.mask(x, y), it.1));
            let (mask, colour) = parts
                .max_by_key(|it| it.0.count_ones())
                .unwrap_or((0, ground));
            let inner = Block::nearest(mask, painter.font);
            let (block, inside, outside) = if edge.is_whole() && inner.mask != 0 {
                (inner, colour, ground)
            } else if 2 * (mask & edge.mask).count_ones() > edge.mask.count_ones() {
                (edge, colour, self.palette.frame)
            } else {
                (edge, ground, self.palette.frame)
            };
            painter.character(at, block.symbol, block.style(inside, outside));
        }
    }

    /// The outline and the colour of what rests in `cell`.
    fn filling(&self, cell: Cell) -> (&[Block], Color) {
        let palette = &self.palette;
        let (disc, colour) = match self.scene.hole(cell) {
            Hole::Empty if self.scene.highlighted.contains(&cell) => {
                return (&self.round, palette.glow);
            }
            Hole::Empty => return (&self.round, palette.hole),
            Hole::Disc(disc) | Hole::Last(disc) if self.scene.is_bright(cell) => {
                (disc, palette.disc(disc))
            }
            Hole::Disc(disc) | Hole::Last(disc) => (disc, palette.dim(disc)),
            Hole::Preview(disc) | Hole::Tinted(disc) => (disc, palette.faint(disc)),
        };
        match palette.is_diamond(disc) {
            true => (&self.diamond, colour),
            false => (&self.round, colour),
        }
    }

    /// The falling discs that are passing behind the hole of `cell`.
    fn falling(&self, cell: Cell) -> Vec<(Figure, Color)> {
        let discs = self.scene.falling(cell.column, self.geometry.rows.end);
        let passing = discs.into_iter().filter_map(|(height, disc)| {
            let below = cell.row as f32 - height;
            let figure = self.shaped(self.circle, disc).lowered(below);
            (below.abs() < 1.0).then(|| (figure, self.palette.disc(disc)))
        });
        passing.collect()
    }

    /// `circle`, or its diamond if that is the shape of `disc`.
    fn shaped(&self, circle: Figure, disc: Disc) -> Figure {
        match self.palette.is_diamond(disc) {
            true => circle.diamond(),
            false => circle,
        }
    }
}
