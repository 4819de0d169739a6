//! What the player has learned, and the grades that it is made of.

use super::Day;
use super::lesson::{LessonProgress, SolvedExercise};
use super::puzzle::{PuzzleProgress, PuzzleResult};
use super::repertoire::{CardProgress, CardResult};

/// How one exercise went, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    Exercise(SolvedExercise),
    Puzzle(PuzzleResult),
    Card(CardResult),
}

/// All that follows from the player's grades. Adding them again, in order, rebuilds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learner {
    pub lessons: LessonProgress,
    pub puzzles: PuzzleProgress,
    pub cards: CardProgress,
    /// The date, which decides the puzzle of the day and what is due.
    pub today: Day,
}

impl Learner {
    /// Takes a grade into account.
    pub fn add(&mut self, grade: &Grade) {
        match grade {
            Grade::Exercise(solved) => self.lessons.add(solved.clone()),
            Grade::Card(result) => self.cards.add(*result),
            Grade::Puzzle(result) => self.puzzles.apply(*result),
        }
    }
}
