//! A line as numbered discs, with its forced moves and the explanation.

use super::Page;
use crate::app::study::LineViewer;
use crate::rules::Game;
use crate::view::board::Scene;

/// The page for `viewer`, whose position is `position`. The heading starts with `title`.
pub fn page<'a>(viewer: &LineViewer, position: &'a Game, title: &str) -> Page<'a> {
    let (explanation, shown) = (viewer.explanation(), viewer.shown());
    let mut scene = Scene::still(position);
    scene.number_moves_after(explanation.start.moves().len());
    if position.outcome().is_none() {
        scene.point_at(&explanation.pattern.cells);
        match shown >= explanation.pattern.shown_at {
            true => scene.tint(&explanation.pattern.cells, explanation.pattern.side),
            false => scene.point_at(&explanation.cause_cells()),
        }
    }
    Page {
        scene,
        is_playable: false,
        heading: format!("{title}: {shown} of {}", explanation.line.len()),
        status: status(viewer, position),
        text: [explanation.text()]
            .into_iter()
            .chain(forced(viewer))
            .collect(),
    }
}

/// The last move on show, whether it was forced, and whether the pattern now stands.
fn status(viewer: &LineViewer, position: &Game) -> String {
    let (explanation, shown) = (viewer.explanation(), viewer.shown());
    let mover = position.turn().other();
    let played = match shown.checked_sub(1).map(|it| (it, explanation.line[it])) {
        None => format!("{} is to move.", position.turn()),
        Some((_, column)) if position.outcome().is_some() => {
            format!("{mover} wins in column {column}.")
        }
        Some((index, column)) if explanation.is_forced(index) => {
            format!("{mover} is forced to block column {column}.")
        }
        Some((_, column)) => format!("{mover} plays column {column}."),
    };
    match shown == explanation.pattern.shown_at {
        true => format!("{played} The pattern stands."),
        false => played,
    }
}

/// The numbers of the discs on show that were the only block, if any were.
fn forced(viewer: &LineViewer) -> Option<String> {
    let forced = (0..viewer.shown()).filter(|&index| viewer.explanation().is_forced(index));
    let numbers = Vec::from_iter(forced.map(|index| (index + 1).to_string()));
    (!numbers.is_empty()).then(|| format!("Forced moves: {}.", numbers.join(", ")))
}
