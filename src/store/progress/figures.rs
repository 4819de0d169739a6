//! The figures of the player's progress, and what they suggest.

use super::suggestion::Suggestion;
use crate::coach::lesson::LessonProgress;
use crate::coach::puzzle::{Day, Puzzle, PuzzleProgress};
use crate::coach::{Scorecard, Tally};
use crate::store::record::{Finished, Statistics};

/// How many of the latest judged games the accuracy and the errors are taken from.
pub(super) const RECENT_GAMES: usize = 30;

/// The figures of the Progress screen, which `stats` prints too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The counts of each of the latest judged games, oldest first.
    pub(super) recent: Vec<Tally>,
    /// How many games wait to be judged.
    unjudged: usize,
    /// How many of the player's mistakes are due to be practised.
    due: usize,
    pub(super) puzzles: PuzzleProgress,
    pub(super) lessons: LessonProgress,
    /// The results of the latest games, judged or not.
    results: Statistics,
}

impl Progress {
    /// The progress that the latest `games`, newest first, the puzzles and the lessons show `today`.
    pub fn new(
        games: &[(Finished, Option<Scorecard>)],
        puzzles: PuzzleProgress,
        lessons: LessonProgress,
        today: Day,
    ) -> Self {
        let judged = || games.iter().filter_map(|game| game.1.as_ref());
        let mut recent = Vec::from_iter(judged().take(RECENT_GAMES).map(|it| it.tally.clone()));
        recent.reverse();
        let mut results = Statistics::default();
        games.iter().for_each(|game| results.count(&game.0.played));
        let mistakes = Vec::from_iter(judged().flat_map(|it| it.mistakes.clone()));
        let mistakes = Puzzle::of_mistakes(&mistakes);
        Self {
            due: puzzles.schedule().count_due(&mistakes, today),
            recent,
            unjudged: games.len() - judged().count(),
            puzzles,
            lessons,
            results,
        }
    }

    /// How many games wait to be judged.
    pub const fn unjudged(&self) -> usize {
        self.unjudged
    }

    /// What to do next: the first of the kinds of suggestion that applies.
    pub fn suggestion(&self) -> Suggestion {
        match (self.results.next_level(), self.lessons.next_lesson()) {
            (Some(level), _) => Suggestion::MoveUp(level),
            _ if self.due > 0 => Suggestion::Mistakes(self.due),
            (_, Some(lesson)) => Suggestion::Lesson(lesson),
            _ if self.results.rows().len() == 0 => Suggestion::Play,
            _ => Suggestion::Puzzles,
        }
    }

    /// The counts of the latest judged games together.
    pub(super) fn total(&self) -> Tally {
        self.recent.iter().sum()
    }
}
