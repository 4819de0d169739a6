//! The screen that stands in for the player's mistakes while none is known.

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::screens::mistakes::MistakesScreen;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The width inside the box.
const WIDTH: u16 = 36;
/// What is said while there is nothing to set.
const NONE: &str = "No mistake has been found yet. Your finished games are judged in the \
background, and each move that gave away a win or a draw becomes a puzzle here.";

/// Draws a box that says why there is no puzzle yet.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, screen: &MistakesScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let text = if screen.has_none {
        NONE
    } else {
        "Reading your games..."
    };
    let words = Flow::new([Phrase::plain(text)], width).then(Flow::new(Phrase::notice(app), width));
    let inside = dialog::draw_box(painter, area, "Your mistakes", (width, words.height()));
    words.draw(painter, inside);
}
