//! What the game screen says of an outside program: the question before it is run, and its forfeit.

use ratatui::layout::Rect;

use crate::app::{Answer, App};
use crate::referee::Forfeit;
use crate::session::{Program, sentences};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The most characters across either box.
const WIDTH: u16 = 72;

/// Shows the whole command and asks whether to run it. A window too small for it says so.
pub fn draw_question(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    program: &Program,
    selected: Answer,
) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let line = |phrase| Flow::new([phrase], width);
    let question = line(Phrase::bold(sentences::RUN_PROGRAM))
        .then(Flow::new(Phrase::buttons(painter, selected), width))
        .then(Flow::new(Phrase::notice(app), width));
    let mut command = line(Phrase::plain("This saved game is against:"))
        .then(line(Phrase::bold(program.to_string())));
    if command.height() + question.height() + 3 > area.height {
        command = line(Phrase::plain(
            "The command is too long to show. Enlarge the window to read it.",
        ));
    }
    let flow = command.then_blank().then(question);
    let inside = dialog::draw_box(painter, area, "", (width, flow.height()));
    flow.draw(painter, inside);
}

/// Shows the cause of a forfeit and the end of the program's stderr, over the top of the board.
pub fn draw_forfeit(painter: &mut Painter, area: Rect, forfeit: &Forfeit) {
    let width = dialog::inner_width(area, WIDTH);
    let cause = Phrase::bold(crate::util::text::sentence(&forfeit.cause.to_string()));
    let flow = Flow::stack(
        [cause]
            .into_iter()
            .chain(forfeit.stderr_lines().map(Phrase::plain)),
        width,
    );
    let height = flow.height().min((area.height / 2).saturating_sub(2));
    let top = Rect {
        height: height + 2,
        ..area
    };
    let inside = dialog::draw_box(painter, top, "Forfeit", (width, height));
    flow.draw(painter, inside);
}
