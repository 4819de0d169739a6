//! The analysis board's questions, each in a box.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::App;
use crate::app::screens::analysis::{Dialog, PlayOn};
use crate::util::text;
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, dialog, list};

/// The width inside a box.
const WIDTH: u16 = 48;
/// What the field takes.
const FORMS: &str = "Type or paste a position, as in 4453. Its moves join the tree.";

/// Draws `open` in the middle of `area`.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, open: &Dialog) {
    let width = dialog::inner_width(area, WIDTH);
    let (title, lines, about) = match open {
        Dialog::Position(_) => ("Position", 2, FORMS.to_owned()),
        Dialog::PlayOn(_) => (
            "Play on from here",
            3,
            "Esc in the game leads back here.".to_owned(),
        ),
        Dialog::Delete(moves, _) => ("Delete", 2, format!("It has {moves} moves from here on.")),
    };
    let about = Flow::new([Phrase::notice(app).unwrap_or(Phrase::plain(about))], width);
    let inside = dialog::draw_box(painter, area, title, (width, lines + about.height()));
    let [top, foot] = Layout::vertical([Length(lines), Fill(1)]).areas(inside);
    match open {
        Dialog::Position(typed) => field(typed, width).draw(painter, top),
        Dialog::PlayOn(choices) => list::draw(
            painter,
            top,
            2,
            |line| entry(*choices, line),
            choices.selected,
        ),
        Dialog::Delete(_, selected) => {
            let question = [Phrase::bold("Delete this line?")].into_iter();
            Flow::new(question.chain(Phrase::buttons(painter, *selected)), width).draw(painter, top)
        }
    }
    about.draw(painter, foot);
}

/// The end of the text, where the typing is, on one line.
fn field(typed: &str, width: u16) -> Phrase {
    let room = usize::from(width).saturating_sub("> _".len());
    let start = typed
        .char_indices()
        .rev()
        .take(room)
        .last()
        .map_or(typed.len(), |it| it.0);
    let end = typed[start..].replace(char::is_whitespace, " ");
    Phrase::bold(format!("> {}_", text::printable(&end, room)))
}

/// One line of the choices for playing on.
fn entry(choices: PlayOn, line: usize) -> Option<Entry> {
    let lines = [
        ("Against", choices.level.to_string()),
        ("You play", choices.side.to_string()),
    ];
    let (label, value) = lines.into_iter().nth(line)?;
    Some(Entry {
        label: label.to_owned(),
        value: Some(value),
    })
}
