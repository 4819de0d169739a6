//! The log of the exercises that the player has solved.

use std::io;

use super::home::{Home, Warnings};
use super::{file, log};
use crate::coach::lesson::{LessonProgress, SolvedExercise};
use crate::store::record;

/// A line for each exercise, from the first time that it was solved.
pub const LESSONS: &str = "lessons.jsonl";

/// Adds a solved exercise.
pub fn add_solved(home: &Home, solved: &SolvedExercise) -> io::Result<()> {
    file::append(
        &home.data(LESSONS)?,
        &record::encode(solved)?,
        &home.lock()?,
    )
}

/// The player's progress through the lessons.
pub fn lesson_progress(home: &Home, warnings: &mut Warnings) -> LessonProgress {
    let mut progress = LessonProgress::default();
    let take = |solved| {
        progress.add(solved);
        true
    };
    log::read(home, LESSONS, None, take, warnings);
    progress
}
