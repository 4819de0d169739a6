//! What the review says of the move on show, cut down to the room that there is.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::{App, Reviewing};
use crate::coach::{Lesson, Note, Review};
use crate::view::phrase::Flow;
use crate::view::{Phrase, status};

/// The moves of a punishing line that are listed in a panel, and in a low window.
const LINE_MOVES: (usize, usize) = (10, 7);

/// The panel's first line: how far the review has got, and then the board.
pub fn title(review: &Review) -> String {
    match review.is_finished() {
        true => format!("REVIEW  {}", review.game().shape()),
        false => progress(review),
    }
}

/// The fullest account that fits in `area`, or else the shortest.
pub fn fitted(app: &App, state: &Reviewing, area: Rect) -> Flow {
    let paragraph = |flow: Flow, phrase| flow.then(Flow::new([phrase], area.width));
    let accounts = match (status::notice(app), state.note()) {
        (Some(notice), _) => vec![vec![notice]],
        (_, Some(note)) => accounts(state, note),
        _ if state.review().is_finished() => vec![vec![Phrase::plain(state.review().summary())]],
        _ => vec![vec![Phrase::plain(progress(state.review()))]],
    };
    let mut chosen = Flow::default();
    for account in accounts {
        chosen = account.into_iter().fold(Flow::default(), paragraph);
        if chosen.height() <= area.height {
            break;
        }
    }
    chosen
}

/// How many moves have their verdict.
fn progress(review: &Review) -> String {
    let (done, moves) = (review.notes().count(), review.game().moves().len());
    format!("Reviewing: {done} of {moves} moves")
}

/// Ways to tell of `note`, from the fullest to the shortest.
fn accounts(state: &Reviewing, note: &Note) -> Vec<Vec<Phrase>> {
    let lesson = state.lesson();
    let heading = match lesson {
        Some(lesson) if state.punished() > 0 => played_out(lesson, state.punished()),
        Some(_) => state.review().summary(),
        None => format!("Move {}, {}: {}", note.ply, note.player(), note.label()),
    };
    let heading = Some(Phrase::styled(heading, Style::new().bold()));
    let played = Some(Phrase::plain(note.played.to_string()));
    let better =
        |words: Option<String>| words.map(|words| Phrase::plain(format!("Better: {words}")));
    let full = better(note.better.as_ref().map(ToString::to_string));
    let brief = better(
        note.better
            .as_ref()
            .map(|better| format!("{}.", better.brief())),
    );
    let [long, short] =
        [LINE_MOVES.0, LINE_MOVES.1].map(|most| lesson.map(|it| Phrase::plain(it.sentence(most))));
    let gist = if lesson.is_some() { &heading } else { &played };
    let accounts = [
        vec![&heading, &played, &full, &long],
        vec![&heading, &played, &brief, &long],
        vec![gist, &brief, &short],
        vec![&brief, &short],
    ];
    let told = |parts: Vec<&Option<Phrase>>| parts.into_iter().flatten().cloned().collect();
    (accounts
        .into_iter()
        .map(told)
        .filter(|parts: &Vec<_>| !parts.is_empty()))
    .collect()
}

/// Says that the board has left the game, and how far along the line it is.
fn played_out(lesson: &Lesson, shown: usize) -> String {
    format!("What could follow: {shown} of {}", lesson.line.len())
}
