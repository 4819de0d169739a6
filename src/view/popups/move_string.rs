//! A game's move string, in a box.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::App;
use crate::app::popups::MoveString;
use crate::notation;
use crate::util::text;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The width inside the box, which holds any game on the usual board in one line.
const WIDTH: u16 = 60;

/// Draws as many of the moves as fit, and any notice.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, MoveString(export): &MoveString) {
    let game = &export.game;
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let advice = Phrase::plain("Paste them into the menu to play on from here.");
    let about = Flow::new([Phrase::notice(app).unwrap_or(advice)], width);
    let about = Flow::default().then_blank().then(about);

    let lines = area.height.saturating_sub(about.height() + 2).max(1);
    let room = (usize::from(lines) * usize::from(width)).saturating_sub("...".len());
    let moves = text::printable(&notation::format(game), room);
    let moves = Flow::new([Phrase::plain(moves)], width);

    let title = format!("Moves on {}", game.shape());
    let size = (width, moves.height() + about.height());
    let inside = dialog::draw_box(painter, area, &title, size);
    let heights = [Constraint::Length(moves.height()), Constraint::Fill(1)];
    let [top, foot] = Layout::vertical(heights).areas(inside);
    moves.draw(painter, top);
    about.draw(painter, foot);
}
