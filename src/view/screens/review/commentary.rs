//! What the review marks and says: the summary, a move of the game, or the study that is open.

use std::time::Duration;

use crate::app::screens::review::{ReviewScreen, Study};
use crate::app::{Command, keys};
use crate::coach::{Note, Review, tactics};
use crate::rules::Game;
use crate::view::board::Scene;
use crate::view::study::{Page, line_viewer, plan_player, quiz};

/// What is said of a move that the review leaves out.
const GIVEN: &str =
    "This move is part of the position that the game started from. It is not judged.";

/// The panel's first line: how far the review has got, and then the board.
pub fn title(review: &Review) -> String {
    match review.is_finished() {
        true => format!("REVIEW  {}", review.game().shape()),
        false => progress(review),
    }
}

/// A move's number, side and verdict.
pub fn name(note: &Note) -> String {
    format!("Move {}, {}: {}", note.ply, note.player(), note.label())
}

/// What is on show at the time `now`. `position` is the screen's own.
pub fn page<'a>(state: &'a ReviewScreen, position: &'a Game, now: Duration) -> Page<'a> {
    let mut page = match (state.study(), state.note()) {
        (Some(Study::Quiz(open)), _) => quiz::page(open, now, moment_heading(state)),
        (Some(Study::Plan(player)), _) => plan_player::page(player, now),
        (Some(Study::Line(viewer)), note) => {
            let played = note.map(|note| &note.played.subject);
            let title = match viewer.line().moves.first() == played {
                true => "What could follow",
                false => "What was missed",
            };
            line_viewer::page(viewer, position, title)
        }
        (None, Some(note)) => move_page(note, position),
        (None, None) if !state.is_summary() && state.ply() <= state.review().given() => Page {
            text: vec![GIVEN.to_owned()],
            ..summary_page(state.review(), position)
        },
        (None, None) => summary_page(state.review(), position),
    };
    if let Some(lesson) = state.lesson() {
        let key = keys::label(Command::Lesson);
        page.text.push(format!("Lesson ({key}): {}.", lesson.title));
    }
    if state.shows_threats() {
        page.scene.mark_threats();
        page.text.push(Scene::threat_legend(position).to_owned());
    }
    page
}

/// How many moves have their verdict.
fn progress(review: &Review) -> String {
    let (done, moves) = (review.notes().count(), review.game().ply() - review.given());
    format!("Reviewing: {done} of {moves} moves")
}

/// Which key moment is open, and its move.
fn moment_heading(state: &ReviewScreen) -> String {
    let number = state.moment().map_or(1, |index| index + 1);
    let name = state.note().map(name).unwrap_or_default();
    format!(
        "Key moment {number} of {}. {name}",
        state.key_moments().len()
    )
}

/// Each side's accuracy and what decided the game, or until they are known, the progress.
fn summary_page<'a>(review: &Review, position: &'a Game) -> Page<'a> {
    Page {
        scene: Scene::still(position),
        is_playable: false,
        heading: String::new(),
        status: String::new(),
        text: match review.is_finished() {
            true => vec![review.accuracy_sentence(), review.summary()],
            false => vec![progress(review)],
        },
    }
}

/// The verdict on a move and its reason, with the cells that it speaks of.
fn move_page<'a>(note: &Note, position: &'a Game) -> Page<'a> {
    let mut scene = Scene::still(position);
    let better = note.better.as_ref().filter(|_| note.is_error());
    match (&note.explanation, better) {
        (Some(explanation), _) => {
            scene.point_at(explanation.cause.map(|cause| cause.cell).as_slice());
            scene.point_at(&explanation.pattern.cells);
            scene.tint(&explanation.pattern.cells, explanation.pattern.side);
        }
        (None, Some(better)) if !position.shape().has_pops() => {
            scene.point_at(tactics::cell_of(position, better.subject).as_slice())
        }
        (None, _) => scene.point_at(&note.played.cells),
    }
    Page {
        scene,
        is_playable: false,
        heading: name(note),
        status: String::new(),
        text: vec![note.reason()],
    }
}
