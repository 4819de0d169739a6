//! A run of puzzles: the current attempt, and the choice of the next puzzle.

use std::collections::BTreeMap;

use super::{Attempt, Day, Puzzle, PuzzleId, PuzzleProgress, PuzzleResult};

/// A run of attempts on one day.
#[derive(Clone, Debug)]
pub struct PuzzleRun {
    pub attempt: Attempt,
    daily: &'static Puzzle,
    /// How often each puzzle has been left, so that a skipped one does not come straight back.
    visits: BTreeMap<PuzzleId, u32>,
}

impl PuzzleRun {
    /// Opens on the puzzle of the day, unless the player has tried it already.
    pub fn new(day: Day, progress: &PuzzleProgress) -> Self {
        let daily = Puzzle::of_the_day(day);
        let mut run = Self {
            attempt: Attempt::new(daily),
            daily,
            visits: BTreeMap::new(),
        };
        if progress.has_tried(daily.id()) {
            run.set_next(progress);
        }
        run
    }

    /// Counts a first try that has just ended, and gives its result, once, to be saved.
    pub fn settle(&mut self, progress: &mut PuzzleProgress) -> Option<PuzzleResult> {
        let result = self.attempt.take_result()?;
        progress.apply(result);
        Some(result)
    }

    /// Goes on to the puzzle that suits the player best.
    pub fn set_next(&mut self, progress: &PuzzleProgress) {
        *self.visits.entry(self.attempt.puzzle().id()).or_default() += 1;
        self.attempt = Attempt::new(progress.next(&self.visits).unwrap_or(self.daily));
    }

    /// Goes to the puzzle of the day. If it is the current one, it keeps its first try.
    pub fn set_daily(&mut self) {
        if self.is_daily() {
            self.attempt.retry();
        } else {
            self.attempt = Attempt::new(self.daily);
        }
    }

    /// Whether the current puzzle is the day's.
    pub fn is_daily(&self) -> bool {
        self.attempt.puzzle().id() == self.daily.id()
    }

    /// What to call the current puzzle.
    pub fn title(&self) -> String {
        if self.is_daily() {
            "Puzzle of the day".to_owned()
        } else {
            format!("Puzzle {}", self.attempt.puzzle().id())
        }
    }
}
