//! The chart of who was winning after each move: Red above the line, and Yellow beneath it.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::Target;
use crate::app::screens::review::ReviewScreen;
use crate::coach::Note;
use crate::rules::Disc;
use crate::view::painter::Painter;
use crate::view::theme::Palette;

/// Red's line, the level one, Yellow's, and one for the pointer.
pub const HEIGHT: u16 = 4;
/// The characters that the lines' names take.
const MARGIN: u16 = 3;

/// Draws a character for each move, or for the last of every few in a long game.
pub fn draw(painter: &mut Painter, area: Rect, state: &ReviewScreen) {
    for (name, y) in [" R", " =", " Y"].into_iter().zip(area.y..) {
        painter.text(area.x, y, name);
    }
    let moves = state.review().game().ply();
    let width = moves.min(area.width.saturating_sub(MARGIN).into());
    // A dark background, so that yellow shows on a light terminal.
    let ground = |palette: &Palette| Style::new().fg(palette.frame_text).bg(palette.hole);
    let plot = Rect::new(area.x + MARGIN, area.y, width as u16, HEIGHT - 1);
    painter.fill(plot, painter.style(ground, Style::new()));
    for (index, x) in (0..width).zip(area.x + MARGIN..) {
        let plies = index * moves / width + 1..=(index + 1) * moves / width;
        if let Some(note) = state.review().note(*plies.end()) {
            draw_point(painter, x, area.y, note);
        }
        if plies.contains(&state.ply()) {
            painter.text(x, area.y + HEIGHT - 1, "▲");
        }
        painter.target(
            Rect::new(x, area.y, 1, HEIGHT),
            Target::Entry(plies.end() - 1),
        );
    }
}

/// Draws who led after one move: solid where it is proven, and `~` for an estimate.
fn draw_point(painter: &mut Painter, x: u16, top: u16, note: &Note) {
    let (assessment, mover) = (note.played.assessment, note.player());
    let leader = match assessment.lead() {
        Ordering::Greater => Some(mover),
        Ordering::Equal => None,
        Ordering::Less => Some(mover.other()),
    };
    let (line, solid) = match leader {
        Some(Disc::Red) => (0, "█"),
        None => (1, "─"),
        Some(Disc::Yellow) => (2, "█"),
    };
    let style = leader.map_or(Style::new(), |disc| painter.chip(disc, false).style);
    let mark = if assessment.is_estimate() { "~" } else { solid };
    painter.text(x, top + line, Span::styled(mark, style));
}
