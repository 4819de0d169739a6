//! How a player has done at the puzzles, and which one suits them next.

use std::collections::BTreeMap;

use super::{Puzzle, PuzzleId, Rating};

/// How the first try of one attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleResult {
    pub id: PuzzleId,
    /// Whether it was solved with no wrong move, and no look at the solution.
    pub solved: bool,
}

/// All that follows from a player's results. Applying them again, in order, rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleProgress {
    rating: Rating,
    /// Each puzzle that was tried, and whether some attempt has solved it.
    tried: BTreeMap<PuzzleId, bool>,
}

impl Default for PuzzleProgress {
    fn default() -> Self {
        Self {
            rating: Rating::INITIAL,
            tried: BTreeMap::new(),
        }
    }
}

impl PuzzleProgress {
    /// Adds a result. Only a puzzle's first result changes the rating. An unknown id is ignored.
    pub fn apply(&mut self, PuzzleResult { id, solved }: PuzzleResult) {
        let Some(puzzle) = Puzzle::all().iter().find(|puzzle| puzzle.id() == id) else {
            return;
        };
        if !self.has_tried(id) {
            self.rating = self.rating.after(puzzle.rating(), solved);
        }
        *self.tried.entry(id).or_default() |= solved;
    }

    /// The estimate of the player's strength.
    pub const fn rating(&self) -> Rating {
        self.rating
    }

    /// How many puzzles were solved, and how many were tried.
    pub fn counts(&self) -> (usize, usize) {
        let solved = self.tried.values().filter(|&&solved| solved).count();
        (solved, self.tried.len())
    }

    /// The count of results, as in `3 of 5 solved`.
    pub fn tally(&self) -> String {
        let (solved, tried) = self.counts();
        format!("{solved} of {tried} solved")
    }

    /// Whether this puzzle has a result.
    pub(super) fn has_tried(&self, id: PuzzleId) -> bool {
        self.tried.contains_key(&id)
    }

    /// The puzzle nearest to the player's rating: a new one, or else a failed one, or else any.
    ///
    /// Puzzles with fewer `visits` in this run come first.
    pub(super) fn next(&self, visits: &BTreeMap<PuzzleId, u32>) -> Option<&'static Puzzle> {
        Puzzle::all().iter().min_by_key(|puzzle| {
            let gap = puzzle.rating().0.abs_diff(self.rating.0);
            (visits.get(&puzzle.id()), self.tried.get(&puzzle.id()), gap)
        })
    }
}
