//! The question before a one-player game.

use ratatui::layout::Rect;

use crate::app::{Answer, App, Target};
use crate::session::{Setup, sentences};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The least height of a board behind a question. A lower one would be mostly hidden.
const BACKDROP_HEIGHT: u16 = 12;

/// Asks who goes first, over the board that is about to be played on.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, setup: &Setup, selected: Answer) {
    let above = Rect {
        height: area.height - 1,
        ..area
    };
    let width = dialog::inner_width(above, 33);
    let words = Phrase::bold(sentences::GO_FIRST);
    let mut flow = Flow::new([words], width);
    if above.height > 6 {
        flow = flow.then_blank();
    }
    let buttons = Phrase::buttons(painter, selected);
    let flow = flow
        .then(Flow::new(buttons, width))
        .then(Flow::new(Phrase::notice(app), width));

    let scene = Scene::still(&setup.start);
    let board = Board::fit(painter, scene, (above.width, above.height));
    if board.height() >= BACKDROP_HEIGHT {
        board.draw(painter, above);
    }
    key_hints::draw_footer(painter, area, app);
    let inside = dialog::draw_box(painter, above, "", (width, flow.height()));
    // A click that just misses a button must not fall through to the board.
    painter.target(inside, Target::Entry(0));
    flow.draw_centred(painter, inside);
}
