//! A list of entries with one selected, which scrolls to keep the selection in view.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::{Step, Target};
use crate::view::painter::Painter;

/// The width of a value with its two arrows.
const VALUE_WIDTH: u16 = 16;

/// One line of a list.
pub struct Entry {
    pub label: String,
    /// A value that the arrows beside it change.
    pub value: Option<String>,
}

impl Entry {
    /// A line without a value.
    pub const fn plain(label: String) -> Self {
        Self { label, value: None }
    }
}

/// As [`draw`], with an `entry` made for each of `items`, one of which is `selected`.
pub fn draw_items<T: Copy + PartialEq>(
    painter: &mut Painter,
    area: Rect,
    items: &[T],
    selected: T,
    entry: impl Fn(T) -> Entry,
) {
    let selected = items.iter().position(|&item| item == selected).unwrap_or(0);
    let entry = |index| items.get(index).copied().map(&entry);
    draw(painter, area, items.len(), entry, selected);
}

/// Draws as many of `count` entries as fit, with an arrow at an end where there are more.
pub fn draw(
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
fn draw_entry(painter: &mut Painter, row: Rect, index: usize, entry: &Entry, selected: bool) {
    let (pointer, style) = match selected {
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
