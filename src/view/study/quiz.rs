//! The search for a better move: the task, and the answer to the latest try.

use std::time::Duration;

use super::Page;
use crate::app::study::{Quiz, Try};
use crate::app::{Command, keys};
use crate::coach::{Remark, move_name, tactics};
use crate::rules::Move;
use crate::view::board::Scene;

/// The page for `quiz` at the time `now`, under `heading`.
pub fn page(quiz: &Quiz, now: Duration, heading: String) -> Page<'_> {
    let game = quiz.game();
    let mut scene = Scene::in_play(game, quiz.board(), now, true);
    scene.has_row_numbers = true;
    let (status, remark) = words(quiz);
    scene.point_at(&remark.cells);
    if let Some(Try::Wrong(note) | Try::Right(note)) = quiz.latest() {
        scene.tint(
            tactics::cell_of(game, note.played.subject).as_slice(),
            game.turn(),
        );
    }
    Page {
        scene,
        is_playable: true,
        heading,
        status,
        text: vec![remark.text],
    }
}

/// The verdict on the latest try, and the reason for it. Only a right try gives an answer away.
fn words(quiz: &Quiz) -> (String, Remark) {
    let (side, played) = (quiz.game().turn(), quiz.played());
    let key = keys::label(Command::Solution);
    let verb = match quiz.game().shape().has_pops() {
        true => "Drop or pop",
        false => "Drop",
    };
    let past = match played {
        Move::Drop(column) => format!("played column {column}"),
        Move::Pop(column) => format!("popped column {column}"),
        Move::Tie => "took the tie".to_owned(),
    };
    let task = Remark {
        text: format!("{verb} a disc to try a better move. Press {key} for the solution."),
        cells: Vec::new(),
    };
    match quiz.latest() {
        None => (format!("{side} {past}."), task),
        Some(&Try::Awaited(tried)) => (format!("Judging {}...", move_name(tried)), task),
        Some(Try::Right(note)) => {
            let status = format!("Yes, {} is better.", move_name(note.played.subject));
            (status, Remark::on(note))
        }
        Some(Try::Wrong(note)) => {
            let status = match note.played.subject {
                Move::Drop(column) => format!("Not column {column}. Try another."),
                Move::Pop(_) => "Not that pop. Try another move.".to_owned(),
                Move::Tie => "Not the tie. Try another move.".to_owned(),
            };
            (status, Remark::without_answer(note))
        }
    }
}
