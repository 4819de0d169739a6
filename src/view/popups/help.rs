//! The help: the rules and the keys, in a box that scrolls.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::popups::Help;
use crate::app::{App, Command, Target};
use crate::view::painter::Painter;
use crate::view::widgets::{dialog, key_hints};

/// Draws the lines on show, with an arrow on the border where there are more.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, help: Help) {
    let top = help.top((area.width, area.height));
    let lines = help.lines(area.width).into_iter();
    let lines: Vec<Line> = lines
        .map(|(keys, words)| Line::from(vec![keys.bold(), words.into()]))
        .collect();
    let above = key_hints::draw_footer(painter, area, app);
    painter.target(above, Target::Command(Command::Back));
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let inside = dialog::draw_box(painter, above, "How to play", (width, lines.len() as u16));
    let x = inside.right().saturating_sub(3);
    if top > 0 {
        let y = inside.y.saturating_sub(1);
        draw_arrow(painter, (x, y), " ▲ ", Command::Previous);
    }
    if top + usize::from(inside.height) < lines.len() {
        draw_arrow(painter, (x, inside.bottom()), " ▼ ", Command::Next);
    }
    for (line, row) in lines.into_iter().skip(top).zip(inside.rows()) {
        painter.widget(line, row);
    }
}

/// Draws an arrow that scrolls when it is clicked.
fn draw_arrow(painter: &mut Painter, (x, y): (u16, u16), arrow: &str, command: Command) {
    painter.text(x, y, arrow);
    painter.target(Rect::new(x, y, 3, 1), Target::Command(command));
}
