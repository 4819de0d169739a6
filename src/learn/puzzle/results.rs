//! How a player has done at the puzzles, and which one suits them next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Filter, Puzzle, PuzzleId, PuzzleRating};
use crate::learn::schedule::{Day, Schedule};

/// How the first try of one attempt ended, or that the solution was shown after it had failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleResult {
    #[serde(rename = "puzzle")]
    pub id: PuzzleId,
    /// Whether it was solved with no wrong move, and no look at the solution.
    pub solved: bool,
    /// Whether the solution was shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seen: bool,
    /// The date, if the puzzle is one of the player's mistakes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake_day: Option<Day>,
}

/// How a built-in puzzle stands once it is tried. It only moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Failed,
    /// Its solution was shown before it was solved.
    Seen,
    Solved,
}

/// All that follows from a player's results. Applying them again, in order, rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleProgress {
    /// The rating at the start, and after each puzzle that was tried, oldest first.
    pub ratings: Vec<PuzzleRating>,
    tried: BTreeMap<PuzzleId, Standing>,
    /// When the player's mistakes return.
    pub schedule: Schedule,
}

impl Default for PuzzleProgress {
    fn default() -> Self {
        Self {
            ratings: vec![PuzzleRating::INITIAL],
            tried: BTreeMap::new(),
            schedule: Schedule::default(),
        }
    }
}

impl PuzzleProgress {
    /// Adds a result. Only a built-in puzzle's first result changes the rating. An unknown id is ignored.
    pub fn apply(&mut self, result: PuzzleResult) {
        let PuzzleResult { id, solved, .. } = result;
        if let Some(day) = result.mistake_day {
            return self.schedule.apply(id, solved, day);
        }
        let puzzle = Puzzle::all().iter().find(|puzzle| puzzle.id == id);
        let Some(rating) = puzzle.and_then(|it| it.rating) else {
            return;
        };
        if !self.has_tried(id) {
            self.ratings.push(self.rating().after(rating, solved));
        }
        let new = match (solved, result.seen) {
            (true, _) => Standing::Solved,
            (_, true) => Standing::Seen,
            _ => Standing::Failed,
        };
        let standing = self.tried.entry(id).or_insert(new);
        *standing = new.max(*standing);
    }

    /// The estimate of the player's strength.
    pub fn rating(&self) -> PuzzleRating {
        let last = self.ratings.last().copied();
        last.unwrap_or(PuzzleRating::INITIAL)
    }

    /// How many puzzles were solved, and how many were tried.
    pub fn counts(&self) -> (usize, usize) {
        let wins = self.tried.values().filter(|&&it| it == Standing::Solved);
        (wins.count(), self.tried.len())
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

    /// Whether this puzzle's solution was shown before it was solved.
    pub(super) fn has_seen(&self, id: PuzzleId) -> bool {
        self.tried.get(&id) == Some(&Standing::Seen)
    }

    /// The allowed puzzle nearest to the player's rating: a new one, or else a failed one, or else any.
    ///
    /// Puzzles with fewer `visits` in this run come first.
    pub(super) fn next(
        &self,
        filter: Filter,
        visits: &BTreeMap<PuzzleId, u32>,
    ) -> Option<&'static Puzzle> {
        filter.puzzles().min_by_key(|puzzle| {
            let gap = puzzle.rating.map(|it| it.0.abs_diff(self.rating().0));
            (visits.get(&puzzle.id), self.tried.get(&puzzle.id), gap)
        })
    }
}
