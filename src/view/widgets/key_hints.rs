//! The keys that matter now, as a line or as a list.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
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

/// The lines of a side panel that are kept for the hints, however much the coach says.
pub const LIST_HEIGHT: u16 = 3;

/// Draws a side panel: `words` in its first `lines`, and the hints in columns under them.
pub fn draw_panel(painter: &mut Painter, area: Rect, app: &App, words: Flow, lines: u16) {
    let [above, below] = Layout::vertical([Length(lines), Fill(1)]).areas(area);
    words.draw(painter, above);
    fitted(app, below, LIST_WIDTH).draw(painter, below);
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
