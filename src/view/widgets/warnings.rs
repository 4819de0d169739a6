//! Warnings about files, across the top of the window.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Phrase};
use crate::app::App;
use crate::view::painter::Painter;

/// Draws the warnings, and returns the lines under them, which are never too few to play in.
pub fn draw(painter: &mut Painter, area: Rect, app: &App) -> Rect {
    let flow = Flow::stack(app.warnings().iter().map(Phrase::plain), area.width);
    let height = flow
        .height()
        .min(area.height.saturating_sub(App::MIN_WINDOW.1));
    let top = Rect { height, ..area };
    painter.fill(top, Style::new().reversed());
    flow.draw(painter, top);
    Rect::new(area.x, top.bottom(), area.width, area.height - height)
}
