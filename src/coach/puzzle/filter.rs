//! A choice among the built-in puzzles.

use super::{Puzzle, PuzzleId, PuzzleMotif};

/// What a puzzle must have. The default lets every puzzle through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub motif: Option<PuzzleMotif>,
    /// The N of "win in N".
    pub length: Option<usize>,
    pub id: Option<PuzzleId>,
}

impl Filter {
    /// Whether `puzzle` has all that is asked for.
    pub fn allows(self, puzzle: &Puzzle) -> bool {
        self.motif.is_none_or(|it| puzzle.motifs().contains(&it))
            && self.length.is_none_or(|it| puzzle.length() == Some(it))
            && self.id.is_none_or(|it| puzzle.id() == it)
    }

    /// The built-in puzzles that it lets through.
    pub fn puzzles(self) -> impl Iterator<Item = &'static Puzzle> {
        Puzzle::all().iter().filter(move |it| self.allows(it))
    }

    /// Says that no puzzle has what is asked for.
    pub fn refusal(self) -> String {
        let wanted = [
            self.id.map(|id| format!("has the id {id}")),
            self.motif.map(|motif| format!("has the motif {motif}")),
            self.length.map(|length| format!("is a win in {length}")),
        ];
        let wanted: Vec<String> = wanted.into_iter().flatten().collect();
        format!("no puzzle {}", wanted.join(" and "))
    }
}
