//! What is said and marked when a move is tried, in a puzzle or at a key moment.

use super::{Explanation, Motif, Note};
use crate::rules::Cell;

/// Sentences about a move, and the cells that they speak of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Remark {
    /// All that `explanation` says.
    pub(super) fn of(explanation: &Explanation) -> Self {
        Self {
            text: explanation.text(),
            cells: explanation.pattern.cells.clone(),
        }
    }

    /// All that `note` says of its move.
    pub fn on(note: &Note) -> Self {
        (note.explanation.as_ref()).map_or_else(|| Self::brief(note), Self::of)
    }

    /// The same, with nothing that points at a better move.
    pub fn without_answer(note: &Note) -> Self {
        let Some(explanation) = &note.explanation else {
            return Self::brief(note);
        };
        // The cells of a line that was missed would show where to play, and so would a cell to block.
        let is_safe = explanation.line.first().copied() == note.played.subject.column()
            && explanation.pattern.motif != Motif::WinInOne;
        Self {
            text: explanation.text_without_answer(),
            cells: if is_safe {
                explanation.pattern.cells.clone()
            } else {
                Vec::new()
            },
        }
    }

    /// The words on a move that has no explanation.
    fn brief(note: &Note) -> Self {
        Self {
            text: note.followed(&note.played),
            cells: note.played.cells.clone(),
        }
    }
}
