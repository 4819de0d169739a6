//! The saved form of a solved exercise.

use super::format::Record;
use crate::coach::lesson::SolvedExercise;

impl Record for SolvedExercise {
    const NEWEST_FORMAT: u64 = 1;
}
