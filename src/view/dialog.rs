//! Boxes in the middle of the screen.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Block, BorderType, Clear, Padding};

use super::board::{Board, Scene};
use super::phrase::Flow;
use super::{Painter, Phrase, key_hints, status};
use crate::app::{App, Target, WhoGoesFirst};
use crate::session::sentences;

/// The characters that a box's border and padding add to its width.
const SIDES: u16 = 4;
/// The least height of a board behind a question. A lower one would show only as slivers.
const BACKDROP_HEIGHT: u16 = 12;

/// The width inside a box in `area`: `wanted`, or as much as there is.
pub fn inner_width(area: Rect, wanted: u16) -> u16 {
    wanted.min(area.width.saturating_sub(SIDES))
}

/// Draws an empty box round an inside of this width and height, and returns the inside.
pub fn draw_box(painter: &mut Painter, area: Rect, title: &str, inside: (u16, u16)) -> Rect {
    let width = Constraint::Length(inside.0 + SIDES);
    let outside = area.centered(width, Constraint::Length(inside.1 + 2));
    let mut block = Block::bordered().border_type(BorderType::Rounded);
    if !title.is_empty() {
        block = block.title(format!(" {title} ").bold());
    }
    let block = block.padding(Padding::horizontal(1));
    let inside = block.inner(outside);
    painter.widget(Clear, outside);
    painter.widget(block, outside);
    inside
}

/// Asks who goes first, over the board that is about to be played on.
pub fn who_goes_first(painter: &mut Painter, area: Rect, app: &App, question: &WhoGoesFirst) {
    let above = Rect {
        height: area.height - 1,
        ..area
    };
    let width = inner_width(above, 33);
    let words = Phrase::styled(sentences::GO_FIRST, Style::new().bold());
    let mut flow = Flow::new([words], width);
    if above.height > 6 {
        flow = flow.then_blank();
    }
    let buttons = Phrase::buttons(painter, question.marked());
    let flow = flow
        .then(Flow::new(buttons, width))
        .then(Flow::new(status::notice(app), width));

    let scene = Scene::still(&question.setup().start);
    let board = Board::fit(painter, scene, (above.width, above.height));
    if board.height() >= BACKDROP_HEIGHT {
        board.draw(painter, above);
    }
    key_hints::draw_footer(painter, area, app);
    let inside = draw_box(painter, above, "", (width, flow.height()));
    // A click that just misses a button must not fall through to the board.
    painter.target(inside, Target::Entry(0));
    flow.draw_centred(painter, inside);
}
