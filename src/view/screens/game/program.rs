//! What the game screen says of an outside program: the question before it is run, and its forfeit.

use ratatui::layout::Rect;

use crate::app::screens::game::program_question;
use crate::app::{Answer, App};
use crate::referee::Forfeit;
use crate::session::{Program, sentences};
use crate::util::text;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The most characters across the box of a forfeit.
const WIDTH: u16 = 72;
/// What is said in place of the question while the command cannot be shown.
const TOO_LONG: &str = "This saved game runs a command that is too long for the window. Enlarge the window to read it, or press Esc.";

/// Shows the whole command and asks whether to run it. A window too small for it says so.
pub fn draw_question(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    program: &Program,
    selected: Answer,
) {
    // Whether a yes counts depends on the whole window, so the box may cover any warnings.
    let window = (area.width, area.bottom());
    let area = key_hints::draw_footer(painter, Rect::new(0, 0, window.0, window.1), app);
    let width = program_question::width(window);
    let line = |phrase| Flow::new([phrase], width);
    let flow = match program_question::command_lines(program, window) {
        Some(command) => line(Phrase::spans(vec!["This saved game is against:".into()]))
            .then(Flow::stack(command.into_iter().map(Phrase::bold), width))
            .then_blank()
            .then(line(Phrase::bold(sentences::RUN_PROGRAM)))
            .then(Flow::new(Phrase::buttons(painter, selected), width)),
        None => line(Phrase::plain(TOO_LONG)),
    };
    let flow = flow.then(Flow::new(Phrase::notice(app), width));
    let inside = dialog::draw_box(painter, area, "", (width, flow.height()));
    flow.draw(painter, inside);
}

/// Shows the cause of a forfeit and the end of the program's stderr, over the top of the board.
pub fn draw_forfeit(painter: &mut Painter, area: Rect, forfeit: &Forfeit) {
    let width = dialog::inner_width(area, WIDTH);
    let cause = Phrase::bold(text::sentence(&forfeit.to_string()));
    let flow = Flow::stack(
        [cause]
            .into_iter()
            .chain(crate::referee::stderr_lines(&forfeit.stderr).map(Phrase::plain)),
        width,
    );
    let height = flow.height().min((area.height / 2).saturating_sub(2));
    let top = Rect {
        height: height + 2,
        ..area
    };
    let inside = dialog::draw_box(painter, top, "Forfeit (Esc closes)", (width, height));
    flow.draw(painter, inside);
}
