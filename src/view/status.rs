//! The words beside the board: what just happened, and what is asked of the player.

use ratatui::style::Style;

use super::{Painter, Phrase, coaching, friend};
use crate::app::{Answer, App, Doubt, Screen, Table};
use crate::rules::Outcome;
use crate::session::{Mode, Turn, remote, sentences};

/// Why the last input was refused, if it was.
pub fn notice(app: &App) -> Option<Phrase> {
    app.notice()
        .map(|notice| Phrase::styled(notice, Style::new().bold()))
}

/// What happened last: a resignation or a move.
pub fn news(table: &Table) -> Option<Phrase> {
    let session = table.session();
    let last_move = || {
        let given = session.setup().start.moves().len();
        let column = *session.game().moves().get(given..)?.last()?;
        let mover = session.game().turn().other();
        Some(match session.is_human(mover) || session.is_remote() {
            true => format!("{} played column {column}.", session.name(mover)),
            false => match sentences::basis(session) {
                Some(basis) => format!("{} {basis}", sentences::computer_plays(column)),
                None => sentences::computer_plays(column),
            },
        })
    };
    let second_try = || format!("A second try at move {}.", session.game().moves().len() + 1);
    sentences::resignation(session)
        .or_else(last_move)
        .or_else(|| table.is_retry().then(second_try))
        .map(Phrase::plain)
}

/// Whose turn it is, or the result. The result waits for the last disc to land.
pub fn headline(painter: &Painter, app: &App, table: &Table) -> Option<Phrase> {
    let session = table.session();
    let mover = session.game().turn();
    let (words, disc) = match (session.turn(), app.screen()) {
        (Turn::Over(_), Screen::Playing(_)) => return None,
        (Turn::Over(outcome), _) => {
            let winner = match outcome {
                Outcome::Win(disc) => Some(disc),
                Outcome::Tie => None,
            };
            (sentences::result(session, outcome).to_owned(), winner)
        }
        (Turn::Remote, _) => ("Friend's turn".to_owned(), Some(mover)),
        (Turn::Computer, _) => ("Computer is thinking".to_owned(), Some(mover)),
        _ if session.setup().mode == Mode::TwoPlayers => (format!("{mover}'s turn"), Some(mover)),
        _ => ("Your turn".to_owned(), Some(mover)),
    };
    let style = disc.map_or(painter.selected(), |disc| painter.banner(disc));
    Some(Phrase::styled(format!(" {words} "), style))
}

/// The open question and its buttons, or else the coach's words or the prompt for a column.
pub fn request(painter: &Painter, app: &App, table: &Table) -> (Option<Phrase>, Vec<Phrase>) {
    let bold = |words: String| Some(Phrase::styled(words, Style::new().bold()));
    let busy = table.doubt().is_some() || !table.hand().typed().is_empty();
    if let Some(words) = friend::wait(app, table).filter(|_| !busy) {
        return (Some(words), Vec::new());
    }
    if let Some((words, marked)) = question(app, table) {
        return (
            bold(words.to_owned()),
            Phrase::buttons(painter, marked).into(),
        );
    }
    let columns = table.session().game().shape().columns();
    let prompt = match (table.hand().typed(), table.session().turn()) {
        ("", Turn::Human) => (coaching::hint(table).or_else(|| coaching::cursor_assessment(table)))
            .or_else(|| Some(Phrase::plain(format!("Choose a column (1-{columns})")))),
        (number, _) => typed(number),
    };
    (prompt, Vec::new())
}

/// The echo of a number that waits for Enter, if one does.
pub fn typed(number: &str) -> Option<Phrase> {
    (!number.is_empty()).then(|| Phrase::styled(format!("Column: {number}_"), Style::new().bold()))
}

/// The words of the open question, and its marked answer.
fn question(app: &App, table: &Table) -> Option<(&'static str, Answer)> {
    if let Screen::ReplayPrompt(_, marked) = app.screen() {
        return Some((sentences::PLAY_AGAIN, *marked));
    }
    let (doubt, marked) = table.doubt()?;
    let words = match doubt {
        Doubt::Restart => "Start a new game?",
        Doubt::Resign => "Resign this game?",
        Doubt::Leave => "Leave this game?",
        Doubt::TakeBack(_) => remote::TAKE_BACK,
    };
    Some((words, marked))
}
