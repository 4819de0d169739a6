//! Writes the labels of the marks and the row numbers over a board of any size.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::geometry::Geometry;
use super::mark::Mark;
use super::scene::{Hole, Scene};
use crate::rules::{Cell, Move};
use crate::view::painter::Painter;
use crate::view::theme::Palette;

/// Draws whatever labels the scene has, over the board in `frame`.
pub fn draw(painter: &mut Painter, scene: &Scene, geometry: &Geometry, frame: Rect) {
    for cell in geometry.cells() {
        let pop = pop_mark(scene, cell);
        let mark = pop.as_ref().or(scene.marks.get(&cell));
        let label = match painter.palette.filter(|_| geometry.cell.is_round()) {
            Some(palette) => on_disc(painter, &palette, scene, geometry, cell, mark),
            None => on_glyph(painter, scene, geometry, cell, mark),
        };
        if let Some(label) = label {
            let x = frame.x + geometry.text_x(cell.column, label.width());
            painter.text(x, frame.y + geometry.centre_y(cell.row), label);
        }
    }
    if scene.has_row_numbers {
        draw_row_numbers(painter, geometry, frame);
    }
}

/// What a pop of the disc in `cell` is worth, if that is known and no disc is moving.
fn pop_mark(scene: &Scene, cell: Cell) -> Option<Mark> {
    let evaluation = (scene.evaluation).filter(|_| cell.row == 0 && scene.fallen.is_none())?;
    let assessment = evaluation.of(Move::Pop(cell.column))?;
    let mut labels = Vec::from([4, 3, 2].map(|width| assessment.label(scene.game, width)));
    labels.push(format!("{:.1}", labels[2]));
    Some(Mark::Pop(scene.game.turn(), labels))
}

/// The text on a cell of the large board: a mark, a classic letter, or the sign of a highlight
/// or of the last move.
fn on_disc(
    painter: &Painter,
    palette: &Palette,
    scene: &Scene,
    geometry: &Geometry,
    cell: Cell,
    mark: Option<&Mark>,
) -> Option<Span<'static>> {
    let is_highlighted = scene.highlighted.contains(&cell);
    let style = Style::new().fg(palette.text(scene.is_bright(cell))).bold();
    let letter = |disc| vec![painter.glyph(disc, true).to_string()];
    let (labels, style) = match (mark, scene.hole(cell)) {
        (Some(mark), _) => (mark.labels(true), style),
        (_, Hole::Disc(disc)) if scene.classic => (letter(disc), style),
        (_, Hole::Last(disc)) if scene.classic => (letter(disc), style.underlined()),
        _ if is_highlighted => return Some(Span::styled("◀▶", style)),
        (_, Hole::Last(_)) => return Some(Span::styled("()", style)),
        _ => return None,
    };
    let room = geometry.cell.width - 2;
    let label = fullest(labels, room, is_highlighted)?;
    Some(Span::styled(label, style))
}

/// The label of the mark on a cell of the small board, padded to cover the glyph beneath it.
fn on_glyph(
    painter: &Painter,
    scene: &Scene,
    geometry: &Geometry,
    cell: Cell,
    mark: Option<&Mark>,
) -> Option<Span<'static>> {
    let mark = mark?;
    let room = match geometry.cell.width {
        3 => 3,
        width => width - 1,
    };
    let is_highlighted = scene.highlighted.contains(&cell);
    let label = fullest(mark.labels(false), room, is_highlighted)?;
    let style = painter.style(|palette| colours(palette, mark), Style::new());
    let style = match is_highlighted && !label.starts_with('[') {
        true => style.reversed(),
        false => style.not_reversed(),
    };
    let width = usize::from(room.min(3));
    Some(Span::styled(
        format!("{label:^width$}"),
        style.not_dim().bold(),
    ))
}

/// The first of `labels` that fits in `room`, in brackets if it `is_highlighted` and they fit too.
fn fullest(labels: Vec<String>, room: u16, is_highlighted: bool) -> Option<String> {
    let forms = |label: String| {
        let bracketed = is_highlighted.then(|| format!("[{label}]"));
        bracketed.into_iter().chain([label])
    };
    let mut forms = labels.into_iter().flat_map(forms);
    forms.find(|label| label.len() <= room.into())
}

/// The colours of a small board's label: on its disc, on the tint of its side, or on the empty hole.
fn colours(palette: &Palette, mark: &Mark) -> Style {
    let (text, ground) = match (mark, mark.side()) {
        (Mark::Number(disc, _) | Mark::Pop(disc, _), _) => (palette.hole, palette.disc(*disc)),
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
