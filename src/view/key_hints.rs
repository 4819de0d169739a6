//! The keys that matter now, as a line or as a list.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::phrase::Flow;
use super::{Painter, Phrase};
use crate::app::keys::{self, KeyHint};
use crate::app::{App, Command};

/// The width of one hint in the side panel, where two stand abreast.
const LIST_WIDTH: usize = 12;

/// Draws the hints on the last line of `area`, and returns the lines above it.
pub fn draw_footer(painter: &mut Painter, area: Rect, app: &App) -> Rect {
    let mut hints = app.key_hints();
    let flow = |hints: &[KeyHint]| Flow::new(hints.iter().map(|&hint| phrase(hint, 0)), area.width);
    while flow(&hints).height() > 1 && hints.len() > 1 {
        // Help leads to all the others, so it and quit are the last to go.
        let spare = |hint: &KeyHint| !matches!(hint.0, Command::Help | Command::Quit);
        hints.remove(hints.iter().rposition(spare).unwrap_or(hints.len() - 1));
    }
    let height = area.height.saturating_sub(1);
    flow(&hints).draw_centred(painter, Rect::new(area.x, area.y + height, area.width, 1));
    Rect { height, ..area }
}

/// The hints in columns, for a panel of this width.
pub fn list(app: &App, width: u16) -> Flow {
    let hints = app.key_hints().into_iter();
    Flow::new(hints.map(|hint| phrase(hint, LIST_WIDTH)), width)
}

/// A key in bold and its word, padded to `width`.
fn phrase((command, word): KeyHint, width: usize) -> Phrase {
    let key = keys::label(command);
    let pad = width.saturating_sub(key.chars().count() + 1);
    Phrase::spans(vec![key.bold(), format!(" {word:pad$}").into()]).clickable(command)
}
