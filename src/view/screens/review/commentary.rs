//! What the review says of the move on show, shortened to fit.

use ratatui::layout::Rect;

use crate::app::screens::review::ReviewScreen;
use crate::app::{App, Command, keys};
use crate::coach::{Note, Review};
use crate::view::widgets::{Flow, Phrase};

/// The moves of a punishing line that are listed in a panel, and in a low window.
const LINE_MOVES: (usize, usize) = (9, 7);

/// The panel's first line: how far the review has got, and then the board.
pub fn title(review: &Review) -> String {
    match review.is_finished() {
        true => format!("REVIEW  {}", review.game().shape()),
        false => progress(review),
    }
}

/// The fullest version that fits in `area`, or else the shortest.
pub fn fitted(app: &App, state: &ReviewScreen, area: Rect) -> Flow {
    let versions = match (Phrase::notice(app), state.note()) {
        (Some(notice), _) => vec![vec![notice]],
        (_, Some(note)) => versions(state, note),
        _ if state.review().is_finished() => vec![vec![Phrase::plain(state.review().summary())]],
        _ => vec![vec![Phrase::plain(progress(state.review()))]],
    };
    let mut chosen = Flow::default();
    for version in versions {
        chosen = Flow::stack(version, area.width);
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

/// Descriptions of `note`, from the fullest to the shortest.
fn versions(state: &ReviewScreen, note: &Note) -> Vec<Vec<Phrase>> {
    let lesson = state.lesson();
    let heading = Some(Phrase::bold(heading(state, note)));
    let played = Some(Phrase::plain(note.played.to_string()));
    let better = note.better.as_ref();
    let full = better.map(|it| Phrase::plain(format!("Better: {it}")));
    let brief = better.map(|it| Phrase::plain(format!("Better: {}.", it.brief())));
    let line = |_| lesson.map(|it| Phrase::plain(it.text()));
    let [long, short] = [LINE_MOVES.0, LINE_MOVES.1].map(|most| line(most).or(blunder_link(state)));
    let main = if lesson.is_some() { &heading } else { &played };
    let versions: [&[&Option<Phrase>]; 5] = [
        &[&heading, &played, &full, &long],
        &[&heading, &played, &brief, &long],
        &[main, &brief, &short],
        &[main, &brief],
        &[if brief.is_some() { &brief } else { main }],
    ];
    let join = |parts: &[&Option<Phrase>]| parts.iter().copied().flatten().cloned().collect();
    versions.map(join).into()
}

/// Names the move on show, or says what it did to the game, or how far its line is played out.
fn heading(state: &ReviewScreen, note: &Note) -> String {
    match (state.lesson(), state.punished()) {
        (None, _) => format!("Move {}, {}: {}", note.ply, note.player(), note.label()),
        (Some(_), 0) => state.review().summary(),
        (Some(lesson), shown) => format!("What could follow: {shown} of {}", lesson.line.len()),
    }
}

/// A link from any other move to the one that turned the game.
fn blunder_link(state: &ReviewScreen) -> Option<Phrase> {
    state.review().key_moments(None).first()?;
    let (summary, key) = (state.review().summary(), keys::label(Command::Blunder));
    let words = Phrase::bold(format!("{summary} Press {key}."));
    Some(words.clickable(Command::Blunder))
}
