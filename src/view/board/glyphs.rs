//! The small board, and the board without colour: one character a disc.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Board;
use super::scene::Hole;
use crate::rules::{Cell, Disc};
use crate::view::{Painter, Palette};

/// Draws the disc in hand in `above`, and the frame with its discs in `frame`.
pub fn draw(painter: &mut Painter, board: &Board, above: Rect, frame: Rect) {
    let on_frame = |palette: &Palette| Style::new().fg(palette.frame_text).bg(palette.ground);
    painter.fill(frame, painter.style(on_frame, Style::new()));
    draw_bars(painter, board, frame);
    let falling = falling_cell(board);
    for cell in board.geometry.cells() {
        let hole = match falling {
            Some((passing, disc)) if passing == cell => Hole::Disc(disc),
            _ => board.scene.hole(cell),
        };
        draw_hole(painter, board, frame, cell, hole);
    }
    if let Some((column, disc)) = board.scene.hand
        && !above.is_empty()
        && board.geometry.columns.contains(&column.index())
    {
        let x = above.x + board.geometry.centre_x(column) - 1;
        painter.text(x, above.y, painter.chip(disc, board.scene.classic));
    }
    draw_scroll_marks(painter, board, frame);
}

/// Draws the lattice of a roomy board, or the two sides of a small one that is not blue.
fn draw_bars(painter: &mut Painter, board: &Board, frame: Rect) {
    let cell = board.geometry.cell;
    for at in frame.positions() {
        let (x, y) = (at.x - frame.x, at.y - frame.y);
        let bar = match (x % cell.width == 0, y % 2 == 0) {
            _ if cell.height == 1 => {
                let side = x == 0 || x == frame.width - 1;
                if side
                    && painter
                        .palette
                        .is_none_or(|palette| palette.ground != palette.frame)
                {
                    "│"
                } else {
                    continue;
                }
            }
            (true, true) => "+",
            (true, false) => "|",
            (false, true) => "-",
            (false, false) => continue,
        };
        painter.text(at.x, at.y, bar);
    }
}

/// Draws one cell. Brackets mark the last move and a winning line, where they fit.
fn draw_hole(painter: &mut Painter, board: &Board, frame: Rect, cell: Cell, hole: Hole) {
    let marked = board.scene.marked.contains(&cell);
    let (glyph, style) = look(painter, hole, board.scene.classic);
    let (text, style) = match (marked, hole) {
        (true, _) => (format!("[{glyph}]"), style.reversed()),
        (_, Hole::Last(_)) if board.geometry.cell.width == 2 => {
            (format!(" {glyph} "), style.underlined())
        }
        (_, Hole::Last(_)) => (format!("({glyph})"), style),
        _ => (format!(" {glyph} "), style),
    };
    let x = frame.x + board.geometry.centre_x(cell.column);
    let y = frame.y + board.geometry.centre_y(cell.row);
    if board.geometry.cell.width == 2 {
        painter.text(x, y, Span::styled(glyph.to_string(), style));
    } else {
        painter.text(x - 1, y, Span::styled(text, style));
    }
}

/// The character and the style for what a hole holds.
fn look(painter: &Painter, hole: Hole, classic: bool) -> (char, Style) {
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
        (Hole::Empty, Some(_)) => ('·', Style::new()),
        (Hole::Empty, None) => ('.', Style::new()),
    }
}

/// The cell in view that the falling disc is passing.
fn falling_cell(board: &Board) -> Option<(Cell, Disc)> {
    let (target, disc, fallen) = board.scene.falling()?;
    let top = board.geometry.rows.end - 1;
    let row = top - (top.checked_sub(target.row)? as f32 * fallen).round() as usize;
    Some((Cell { row, ..target }, disc))
}

/// Points to each side on which the board goes on out of view.
fn draw_scroll_marks(painter: &mut Painter, board: &Board, frame: Rect) {
    let shape = board.scene.game.shape();
    let (columns, rows) = (&board.geometry.columns, &board.geometry.rows);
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
