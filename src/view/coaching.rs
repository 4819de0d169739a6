//! The coach's part of a game's screen: marks on the board, and a sentence.

use ratatui::style::Style;

use super::Phrase;
use super::board::Scene;
use crate::app::{Hint, Table};
use crate::session::Turn;

/// Adds the cells that the hint speaks of, and the evaluation's row.
pub fn annotate<'a>(scene: &mut Scene<'a>, table: &'a Table) {
    if let Some(Hint::Given(remark)) = table.hint() {
        scene
            .marked
            .extend(scene.game.grid().landing(remark.column));
        scene.marked.extend(&remark.cells);
    }
    let known = table.evaluation().filter(|_| !table.session().is_over());
    scene.evaluation = known;
}

/// The hint, or that one is on its way.
pub fn hint(table: &Table) -> Option<Phrase> {
    Some(match table.hint()? {
        Hint::Awaited => Phrase::plain("Looking for a hint..."),
        Hint::Given(remark) => Phrase::styled(remark.to_string(), Style::new().bold()),
    })
}

/// The evaluation of the cursor's column in words, which also explains the row.
pub fn cursor_assessment(table: &Table) -> Option<Phrase> {
    let session = table.session();
    let known = table
        .evaluation()
        .filter(|_| session.turn() == Turn::Human)?;
    known
        .sentence(session.game(), table.hand().cursor())
        .map(Phrase::plain)
}
