//! Learning by doing: one `Exercise`, and the courses that set them: lessons, puzzles, the repertoire and studies from a review.

mod attempt;
mod course;
mod exercise;
mod lesson;
mod puzzle;
mod repertoire;
mod schedule;
mod study;

pub use attempt::{Attempt, Phase};
pub use course::{Course, Detour, Grade, Learner, Page, Tone};
pub use exercise::{Exercise, Goal};
pub use lesson::{Lesson, LessonProgress, LessonRun, SolvedExercise};
pub use puzzle::{
    Filter, Kind, Puzzle, PuzzleId, PuzzleMotif, PuzzleProgress, PuzzleResult, PuzzleRun,
};
pub use repertoire::{CardProgress, CardResult, Trainer};
pub use schedule::Day;
pub use study::{PlanTrial, Quiz};
