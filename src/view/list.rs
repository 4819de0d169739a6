//! A list of entries with one marked, which scrolls to keep the mark in view.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Painter;
use crate::app::{Step, Target};

/// The width of a value with its two arrows.
const VALUE_WIDTH: u16 = 16;

/// One line of a list.
#[derive(Clone)]
pub struct Entry {
    pub label: String,
    /// A value that the arrows beside it change.
    pub value: Option<String>,
}

/// Draws the entries that fit in `area`, with an arrow at an end where there are more.
pub fn draw(painter: &mut Painter, area: Rect, entries: &[Entry], selected: usize) {
    let entry = |index| entries.get(index).cloned();
    draw_from(painter, area, entries.len(), entry, selected);
}

/// As [`draw`], with an `entry` made for each of `items`, and the mark on the one that is `marked`.
pub fn draw_items<T: Copy + PartialEq>(
    painter: &mut Painter,
    area: Rect,
    items: &[T],
    marked: T,
    entry: impl Fn(T) -> Entry,
) {
    let selected = items.iter().position(|&item| item == marked).unwrap_or(0);
    let entry = |index| items.get(index).copied().map(&entry);
    draw_from(painter, area, items.len(), entry, selected);
}

/// As [`draw`], for a list of `count` so long that only the entries on show are made.
pub fn draw_from(
    painter: &mut Painter,
    area: Rect,
    count: usize,
    entry: impl Fn(usize) -> Option<Entry>,
    selected: usize,
) {
    let room = usize::from(area.height);
    let first = selected.saturating_sub(room / 2);
    let first = first.min(count.saturating_sub(room));
    let entries = (first..count).map_while(|index| Some((index, entry(index)?)));
    for ((index, entry), row) in entries.zip(area.rows()) {
        draw_entry(painter, row, index, &entry, index == selected);
        let more_above = index == first && first > 0;
        let more_below = index + 1 == first + room && index + 1 < count;
        if index != selected && (more_above || more_below) {
            painter.text(row.x + 1, row.y, if more_above { "▲" } else { "▼" });
        }
    }
}

/// Draws one line; a pointer marks it for terminals without colour.
fn draw_entry(painter: &mut Painter, row: Rect, index: usize, entry: &Entry, marked: bool) {
    let (pointer, style) = match marked {
        true => ('▶', painter.selected()),
        false => (' ', Style::new()),
    };
    painter.fill(row, style);
    painter.widget(Span::raw(format!(" {pointer} {}", entry.label)), row);
    painter.target(row, Target::Entry(index));
    if let Some(value) = &entry.value {
        let width = VALUE_WIDTH.min(row.width / 2);
        let x = row.right().saturating_sub(width + 1);
        let inner = usize::from(width.saturating_sub(2));
        painter.text(x, row.y, format!("◀{value:^inner$.inner$}▶"));
        for (x, step) in [(x, Step::Back), (x + width - 1, Step::Forward)] {
            let arrow = Rect::new(x.saturating_sub(1), row.y, 3, 1);
            painter.target(arrow, Target::Arrow(index, step));
        }
    }
}
