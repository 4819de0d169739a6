//! The small board, and the board without colour: one character a disc.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::geometry::Geometry;
use super::scene::{Hole, Scene};
use crate::rules::{Cell, Disc};
use crate::view::painter::Painter;
use crate::view::theme::Palette;

/// Draws the cursor's disc in `above`, and the frame with its discs in `frame`.
pub fn draw(painter: &mut Painter, scene: &Scene, geometry: &Geometry, above: Rect, frame: Rect) {
    let on_frame = |palette: &Palette| Style::new().fg(palette.frame_text).bg(palette.ground);
    painter.fill(frame, painter.style(on_frame, Style::new()));
    draw_bars(painter, geometry, frame);
    for cell in geometry.cells() {
        let falling = scene.falling(cell.column, geometry.rows.end - 1);
        let is_passing = |(height, _): &&(f32, Disc)| (height - 0.5).ceil() == cell.row as f32;
        let passing = falling.iter().find(is_passing);
        let hole = passing.map_or_else(|| scene.hole(cell), |it| Hole::Disc(it.1));
        draw_hole(painter, scene, geometry, frame, cell, hole);
    }
    if let Some((column, disc)) = scene.cursor
        && !above.is_empty()
        && geometry.columns.contains(&column.index())
    {
        let x = above.x + geometry.centre_x(column) - 1;
        painter.text(x, above.y, painter.chip(disc, scene.classic));
    }
    draw_scroll_arrows(painter, scene, geometry, frame);
}

/// Draws the grid lines of a large board, or the two sides of a small one that is not blue.
fn draw_bars(painter: &mut Painter, geometry: &Geometry, frame: Rect) {
    let cell = geometry.cell;
    let has_sides = painter.palette.is_none_or(|it| it.ground != it.frame);
    for at in frame.positions() {
        let (x, y) = (at.x - frame.x, at.y - frame.y);
        let bar = match (x % cell.width == 0, y % 2 == 0) {
            _ if cell.height == 1 && has_sides && (x == 0 || x == frame.width - 1) => "│",
            _ if cell.height == 1 => continue,
            (true, true) => "+",
            (true, false) => "|",
            (false, true) => "-",
            (false, false) => continue,
        };
        painter.text(at.x, at.y, bar);
    }
}

/// Draws one cell. Brackets mark the last move and a winning line, where they fit.
fn draw_hole(
    painter: &mut Painter,
    scene: &Scene,
    geometry: &Geometry,
    frame: Rect,
    cell: Cell,
    hole: Hole,
) {
    let highlighted = scene.highlighted.contains(&cell);
    let (glyph, style) = glyph_and_style(painter, hole, scene.classic);
    let (text, style) = match (highlighted, hole) {
        (true, _) if geometry.cell.width == 2 => (glyph.to_string(), style.reversed()),
        (true, _) => (format!("[{glyph}]"), style.bold()),
        (_, Hole::Disc(_)) if scene.fallen.is_none() && !scene.is_bright(cell) => {
            (format!(" {glyph} "), style.not_bold().dim())
        }
        (_, Hole::Last(_)) if geometry.cell.width == 2 => {
            (format!(" {glyph} "), style.underlined())
        }
        (_, Hole::Last(_)) => (format!("({glyph})"), style),
        _ => (format!(" {glyph} "), style),
    };
    let x = frame.x + geometry.centre_x(cell.column);
    let y = frame.y + geometry.centre_y(cell.row);
    if geometry.cell.width == 2 {
        painter.text(x, y, Span::styled(glyph.to_string(), style));
    } else {
        painter.text(x - 1, y, Span::styled(text, style));
    }
}

/// The character and the style for what a hole holds.
fn glyph_and_style(painter: &Painter, hole: Hole, classic: bool) -> (char, Style) {
    let coloured =
        |disc| painter.style(|palette| Style::new().fg(palette.disc(disc)), Style::new());
    let round = painter.pixels().filter(|_| !classic);
    match (hole, round) {
        (Hole::Disc(disc) | Hole::Last(disc), _) => {
            (painter.glyph(disc, classic), coloured(disc).bold())
        }
        (Hole::Preview(disc), Some(palette)) if palette.is_diamond(disc) => ('◇', coloured(disc)),
        (Hole::Preview(disc), Some(_)) => ('○', coloured(disc)),
        (Hole::Preview(disc), None) => ('_', coloured(disc)),
        (Hole::Empty | Hole::Tinted(_), Some(_)) => ('·', Style::new()),
        (Hole::Empty | Hole::Tinted(_), None) => ('.', Style::new()),
    }
}

/// Draws an arrow on each side where the board continues out of view.
fn draw_scroll_arrows(painter: &mut Painter, scene: &Scene, geometry: &Geometry, frame: Rect) {
    let shape = scene.game.shape();
    let (columns, rows) = (&geometry.columns, &geometry.rows);
    let (left, right) = (frame.x, frame.right().saturating_sub(1));
    let (numbers, bottom) = (frame.y.saturating_sub(1), frame.bottom().saturating_sub(1));
    for (more, x, y, arrow) in [
        (columns.start > 0, left, numbers, "◀"),
        (columns.end < shape.columns(), right, numbers, "▶"),
        (rows.end < shape.rows(), left, frame.y, "▲"),
        (rows.end < shape.rows(), right, frame.y, "▲"),
        (rows.start > 0, left, bottom, "▼"),
        (rows.start > 0, right, bottom, "▼"),
    ] {
        if more {
            painter.text(x, y, arrow);
        }
    }
}
