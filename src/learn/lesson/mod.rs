//! Lessons: the syllabus of `assets/lessons.toml`, a learner's way through one, and their progress.

mod progress;
mod run;
mod syllabus;

pub use progress::{LessonProgress, SolvedExercise};
pub use run::LessonRun;
pub use syllabus::Lesson;

#[cfg(test)]
mod tests;
