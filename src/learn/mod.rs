//! Learning by doing: one `Exercise`, and the courses that set them: lessons, puzzles, the repertoire and studies from a review.

mod attempt;
mod course;
mod exercise;
pub mod lesson;
pub mod puzzle;
pub mod repertoire;
mod schedule;
pub mod study;

pub use attempt::{Attempt, Phase};
pub use course::{Course, Detour, Grade, Learner, Page, Tone};
pub use exercise::{Exercise, Goal};
pub use schedule::Day;
