//! The question before a one-player game.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::{Answer, App, Target};
use crate::rules::Game;
use crate::session::{Setup, sentences};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The least height of a board behind a question. A lower one would be mostly hidden.
const BACKDROP_HEIGHT: u16 = 12;

/// Asks who goes first, over the board that is about to be played on.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, setup: &Setup, selected: Answer) {
    if setup.start.ply() > 0 {
        return draw_under_position(painter, area, app, &setup.start, selected);
    }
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

/// Asks under a given position, so that all of it is seen, and says which colour is to move.
fn draw_under_position(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    start: &Game,
    selected: Answer,
) {
    let area = key_hints::draw_footer(painter, area, app);
    let turn = Phrase::banner(
        painter,
        &format!("{} is to move", start.turn()),
        Some(start.turn()),
    );
    let question = [Phrase::bold(sentences::GO_FIRST)]
        .into_iter()
        .chain(Phrase::buttons(painter, selected));
    let flow = Flow::new([Phrase::notice(app).unwrap_or(turn)], area.width);
    let question = match Flow::new(question.clone(), area.width) {
        line if line.height() == 1 => line,
        _ => Flow::new(question.clone().take(1), area.width)
            .then(Flow::new(question.skip(1), area.width)),
    };
    let flow = flow.then(question);
    let heights = [Constraint::Fill(1), Constraint::Length(flow.height())];
    let [top, foot] = Layout::vertical(heights).areas(area);
    Board::fit(painter, Scene::still(start), (top.width, top.height)).draw(painter, top);
    flow.draw_centred(painter, foot);
}
