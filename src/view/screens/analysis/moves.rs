//! The list of moves: a line for each move of the line on show, with the other moves that were tried there.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::Target;
use crate::rules::Disc;
use crate::session::Tree;
use crate::view::painter::Painter;

/// From this width up, a side is named in full.
const WIDE: u16 = 26;
/// Below this width, it is not named at all.
const NARROW: u16 = 12;

/// Draws the lines round the position on show. The work does not grow with the tree.
pub fn draw(painter: &mut Painter, area: Rect, tree: &Tree) {
    let (room, length) = (usize::from(area.height), tree.line_length());
    let first = tree
        .ply()
        .saturating_sub(room / 2 + 1)
        .min(length.saturating_sub(room));
    for (ply, row) in (first..length).zip(area.rows()) {
        let is_last_played = ply + 1 == tree.ply();
        let (pointer, side) = (if is_last_played { '▶' } else { ' ' }, Disc::after(ply));
        let label = match area.width {
            WIDE.. => format!("{pointer}{:>3} {side:<7}", ply + 1),
            ..NARROW => format!("{pointer}{:>2}", ply + 1),
            _ => format!("{pointer}{:>2} {side:.1}", ply + 1),
        };
        let indent = (label.chars().count() as u16).min(row.width);
        painter.widget(Span::raw(label), row);
        let taken = tree.variations(ply).take_while(|it| !it.1).count();
        painter.target(row, Target::Variation(ply, taken));
        let rest = Rect::new(row.x + indent, row.y, row.width - indent, 1);
        draw_variations(painter, rest, tree, (ply, taken));
    }
}

/// Draws the moves that were tried at `ply`, with the `taken` one in brackets, and a plus for any left out.
fn draw_variations(painter: &mut Painter, row: Rect, tree: &Tree, (ply, taken): (usize, usize)) {
    let shape = tree.position().shape();
    let width = shape.columns().to_string().len() as u16 + 2 + u16::from(shape.has_pops());
    let room = usize::from(row.width.saturating_sub(1) / width).max(1);
    let shown = tree
        .variations(ply)
        .enumerate()
        .skip((taken + 1).saturating_sub(room));
    for ((index, (played, _)), x) in shown.take(room).zip((row.x..).step_by(width.into())) {
        let span = match index == taken {
            true if ply + 1 == tree.ply() => {
                Span::styled(format!("[{played}]"), painter.selected())
            }
            true => Span::styled(format!("[{played}]"), Style::new().bold()),
            false => Span::raw(format!(" {played} ")),
        };
        let place = Rect::new(x, row.y, width, 1).intersection(row);
        painter.widget(span, place);
        painter.target(place, Target::Variation(ply, index));
    }
    if tree.variations(ply).count() > room && !row.is_empty() {
        painter.text(row.right() - 1, row.y, "+");
    }
}
