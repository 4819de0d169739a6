//! A line as numbered discs, with its forced moves and the explanation.

use super::Page;
use crate::app::study::LineViewer;
use crate::rules::{Game, Move};
use crate::view::board::Scene;

/// The page for `viewer`, whose position is `position`. The heading starts with `title`.
pub fn page<'a>(viewer: &LineViewer, position: &'a Game, title: &str) -> Page<'a> {
    let (line, shown) = (viewer.line(), viewer.shown());
    let mut scene = Scene::still(position);
    scene.number_moves_after(line.start.ply());
    if position.outcome().is_none() && line.is_marked_after(shown) {
        scene.point_at(&line.cells);
        match shown >= line.shown_at {
            true => scene.tint(&line.cells, line.side),
            false => scene.point_at(&line.cause_cells),
        }
    }
    Page {
        scene,
        is_playable: false,
        heading: format!("{title}: {shown} of {}", line.moves.len()),
        status: status(viewer, position),
        text: [line.text.clone()]
            .into_iter()
            .chain(forced(viewer))
            .collect(),
    }
}

/// The last move on show, and whether this is the position that the explanation speaks of.
fn status(viewer: &LineViewer, position: &Game) -> String {
    let played = match viewer.shown().checked_sub(1) {
        None => format!("{} is to move.", position.turn()),
        Some(index) => format!("{} {}.", position.turn().other(), action(viewer, index)),
    };
    match viewer.shown() == viewer.line().shown_at && position.outcome().is_none() {
        true => format!("{played} This is the key position."),
        false => played,
    }
}

/// What the mover does with the move at `index`, and whether that is forced or wins.
fn action(viewer: &LineViewer, index: usize) -> String {
    let line = viewer.line();
    let (wins, is_forced) = (index + 1 == line.moves.len(), line.forced.contains(&index));
    match line.moves[index] {
        Move::Drop(column) if wins => format!("wins in column {column}"),
        Move::Drop(column) if is_forced => format!("is forced to block column {column}"),
        Move::Drop(column) => format!("plays column {column}"),
        Move::Pop(column) if wins => format!("wins by popping column {column}"),
        Move::Pop(column) if is_forced => format!("is forced to pop column {column}"),
        Move::Pop(column) => format!("pops column {column}"),
        Move::Tie => "takes the tie".to_owned(),
    }
}

/// The numbers of the moves on show that were the only defence, if any were.
fn forced(viewer: &LineViewer) -> Option<String> {
    let forced = (viewer.line().forced.iter()).filter(|&&index| index < viewer.shown());
    let numbers = Vec::from_iter(forced.map(|index| (index + 1).to_string()));
    (!numbers.is_empty()).then(|| format!("Forced moves: {}.", numbers.join(", ")))
}
