//! The keys that matter now, as a line or as a list.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::{Flow, Phrase};
use crate::app::keys::{self, KeyHint};
use crate::app::{App, Command};
use crate::view::painter::Painter;

/// The width of one hint in the side panel, which has two on each line.
const LIST_WIDTH: usize = 12;

/// Draws the hints on the last line of `area`, and returns the lines above it.
pub fn draw_footer(painter: &mut Painter, area: Rect, app: &App) -> Rect {
    let height = area.height.saturating_sub(1);
    let line = Rect::new(area.x, area.y + height, area.width, 1);
    fitted(app, line, 0).draw_centred(painter, line);
    Rect { height, ..area }
}

/// Draws the hints in columns, in a side panel.
pub fn draw_list(painter: &mut Painter, area: Rect, app: &App) {
    fitted(app, area, LIST_WIDTH).draw(painter, area);
}

/// As many of the hints as `area` holds, each padded to `pad`.
fn fitted(app: &App, area: Rect, pad: usize) -> Flow {
    let mut hints = app.key_hints();
    let flow = |hints: &[KeyHint]| Flow::new(hints.iter().map(|&it| phrase(it, pad)), area.width);
    while flow(&hints).height() > area.height && hints.len() > 1 {
        // Help leads to all the others, so it and quit are the last to go.
        let spare = |hint: &KeyHint| !matches!(hint.0, Command::Help | Command::Quit);
        hints.remove(hints.iter().rposition(spare).unwrap_or(hints.len() - 1));
    }
    flow(&hints)
}

/// A key in bold and its word, padded to `width`.
fn phrase((command, word): KeyHint, width: usize) -> Phrase {
    let key = keys::label(command);
    let pad = width.saturating_sub(key.chars().count() + 1);
    Phrase::spans(vec![key.bold(), format!(" {word:pad$}").into()]).clickable(command)
}
