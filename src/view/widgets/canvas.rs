//! Pictures from half blocks: each character holds two square pixels, one above the other.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

/// A picture given as the colour at each `x`, `y` of its area; `None` lets the background show.
pub struct Canvas<F>(pub F);

impl<F: Fn(i32, i32) -> Option<Color>> Widget for Canvas<F> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for at in area.positions() {
            let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
            let Some(cell) = buffer.cell_mut(at) else {
                continue;
            };
            match (self.0(x, y), self.0(x, y + 1)) {
                (None, None) => cell,
                // A background has no seams, whatever the font does with a full block.
                (Some(top), Some(bottom)) if top == bottom => cell.set_char(' ').set_bg(top),
                (Some(top), Some(bottom)) => cell.set_char('▀').set_fg(top).set_bg(bottom),
                (Some(top), None) => cell.set_char('▀').set_fg(top),
                (None, Some(bottom)) => cell.set_char('▄').set_fg(bottom),
            };
        }
    }
}
