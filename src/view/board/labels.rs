//! Writes the labels of the marks and the row numbers over a board of any size.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::geometry::Geometry;
use super::mark::Mark;
use super::scene::Scene;
use crate::rules::Cell;
use crate::view::painter::Painter;
use crate::view::theme::Palette;

/// Draws whatever labels the scene has, over the board in `frame`.
pub fn draw(painter: &mut Painter, scene: &Scene, geometry: &Geometry, frame: Rect) {
    for cell in geometry.cells() {
        if let Some(label) = label(painter, scene, geometry, cell) {
            let x = frame.x + geometry.centre_x(cell.column) - label.width() as u16 / 2;
            painter.text(x, frame.y + geometry.centre_y(cell.row), label);
        }
    }
    if scene.has_row_numbers {
        draw_row_numbers(painter, geometry, frame);
    }
}

/// The fullest label of the mark on `cell` that fits, padded to cover the glyph beneath it.
fn label(
    painter: &Painter,
    scene: &Scene,
    geometry: &Geometry,
    cell: Cell,
) -> Option<Span<'static>> {
    let mark = scene.marks.get(&cell)?;
    let is_round = geometry.cell.is_round();
    let room = match usize::from(geometry.cell.width) {
        3 => 3,
        width => width - 1,
    };
    let is_bracketed = !is_round && scene.highlighted.contains(&cell);
    let forms = |label: String| {
        let bracketed = is_bracketed.then(|| format!("[{label}]"));
        bracketed.into_iter().chain([label])
    };
    let mut labels = mark.labels(is_round).into_iter().flat_map(forms);
    let label = labels.find(|label| label.len() <= room)?;
    let width = if is_round { 1 } else { room.min(3) };
    let style = painter
        .style(|palette| colours(palette, mark), Style::new())
        .bold();
    let style = if is_bracketed {
        style.reversed()
    } else {
        style.not_reversed()
    };
    Some(Span::styled(format!("{label:^width$}"), style))
}

/// The colours of a label: on its disc, on the tint of its side, or on the empty hole.
fn colours(palette: &Palette, mark: &Mark) -> Style {
    let (text, ground) = match (mark, mark.side()) {
        (Mark::Number(disc, _), _) => (palette.hole, palette.disc(*disc)),
        (_, Some(side)) => (palette.frame_text, palette.faint(side)),
        (_, None) => (palette.frame_text, palette.hole),
    };
    Style::new().fg(text).bg(ground)
}

/// Draws the numbers in the margin to the left, or over the frame where the window has no margin.
fn draw_row_numbers(painter: &mut Painter, geometry: &Geometry, frame: Rect) {
    for row in geometry.rows.clone() {
        let number = (row + 1).to_string();
        let x = frame.x.saturating_sub(number.len() as u16 + 1);
        painter.text(x, frame.y + geometry.centre_y(row), number);
    }
}
