//! Boxes in the middle of the screen.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::{Block, BorderType, Clear, Padding};

use crate::view::painter::Painter;

/// The characters that a box's border and padding add to its width.
const SIDES: u16 = 4;

/// The width inside a box in `area`: `wanted`, or as much as there is.
pub fn inner_width(area: Rect, wanted: u16) -> u16 {
    wanted.min(area.width.saturating_sub(SIDES))
}

/// Draws an empty box round an inside of this width and height, and returns the inside.
pub fn draw_box(painter: &mut Painter, area: Rect, title: &str, inside: (u16, u16)) -> Rect {
    let width = Constraint::Length(inside.0 + SIDES);
    let outside = area.centered(width, Constraint::Length(inside.1 + 2));
    let mut block = Block::bordered().border_type(BorderType::Rounded);
    if !title.is_empty() {
        block = block.title(format!(" {title} ").bold());
    }
    let block = block.padding(Padding::horizontal(1));
    let inside = block.inner(outside);
    painter.widget(Clear, outside);
    painter.widget(block, outside);
    inside
}
