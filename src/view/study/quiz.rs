//! The search for a better move: the task, and the answer to the latest try.

use std::time::Duration;

use super::Page;
use crate::app::study::{Quiz, Try};
use crate::app::{Command, keys};
use crate::coach::Remark;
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
            game.grid().landing(note.played.column).as_slice(),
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
    let task = Remark {
        text: format!("Drop a disc to try a better move. Press {key} to be shown one."),
        cells: Vec::new(),
    };
    match quiz.latest() {
        None => (format!("{side} played column {played}."), task),
        Some(Try::Awaited(column)) => (format!("Judging column {column}..."), task),
        Some(Try::Right(note)) => {
            let status = format!("Yes, column {} is better.", note.played.column);
            (status, Remark::on(note))
        }
        Some(Try::Wrong(note)) => {
            let status = format!("Not column {}. Try another.", note.played.column);
            (status, Remark::without_answer(note))
        }
    }
}
