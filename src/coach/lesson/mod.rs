//! Lessons: the course of `assets/lessons.toml`, a learner's way through one, and their progress.

mod attempt;
mod course;
mod goal;
mod progress;
mod run;
mod slide;
mod text;

pub use attempt::Phase;
pub use course::{Exercise, Lesson};
pub use goal::Goal;
pub use progress::{LessonProgress, SolvedExercise};
pub use run::LessonRun;
pub use slide::Slide;

#[cfg(test)]
mod tests;
