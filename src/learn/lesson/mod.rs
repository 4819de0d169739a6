//! Lessons: the syllabus of `assets/lessons.toml`, a learner's way through one, and their progress.

mod run;
mod solved;
mod syllabus;

pub use run::LessonRun;
pub use solved::{LessonProgress, SolvedExercise};
pub use syllabus::Lesson;

#[cfg(test)]
mod tests;
