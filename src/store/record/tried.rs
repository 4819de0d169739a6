//! The saved form of one attempt at a puzzle.

use serde::{Deserialize, Serialize};

use super::format::as_text;
use crate::coach::puzzle::{PuzzleId, PuzzleResult};

/// One line of the puzzle results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tried {
    #[serde(with = "as_text")]
    puzzle: PuzzleId,
    solved: bool,
}

impl From<PuzzleResult> for Tried {
    /// The form to save.
    fn from(PuzzleResult { id, solved }: PuzzleResult) -> Self {
        Self { puzzle: id, solved }
    }
}

impl From<Tried> for PuzzleResult {
    /// The form that a standing takes in.
    fn from(Tried { puzzle, solved }: Tried) -> Self {
        Self { id: puzzle, solved }
    }
}
