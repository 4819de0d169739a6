//! Which exercises the player has solved, and so which lessons are done.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::learn::{Exercise, Lesson};
use crate::notation;

/// An exercise that was solved. It is named by its position, so that the course can be reordered.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SolvedExercise {
    lesson: String,
    moves: String,
}

impl SolvedExercise {
    /// The record of `exercise` in `lesson`.
    pub fn new(lesson: &Lesson, exercise: &Exercise) -> Self {
        Self {
            lesson: lesson.id.clone(),
            moves: notation::format(&exercise.start),
        }
    }
}

/// Every exercise that has been solved. Those that the course does not have count for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LessonProgress(HashSet<SolvedExercise>);

impl LessonProgress {
    /// Notes a solved exercise.
    pub fn add(&mut self, solved: SolvedExercise) {
        self.0.insert(solved);
    }

    /// The index of the first exercise of `lesson` that is not solved; `None` once the lesson is done.
    pub fn first_unsolved(&self, lesson: &Lesson) -> Option<usize> {
        lesson.exercises.iter().position(|it| !self.has(lesson, it))
    }

    /// How many exercises of `lesson` are solved.
    pub fn solved(&self, lesson: &Lesson) -> usize {
        let done = lesson.exercises.iter().filter(|it| self.has(lesson, it));
        done.count()
    }

    /// How many lessons are done, of [`Lesson::all`].
    pub fn done(&self) -> usize {
        Lesson::all().iter().filter(|it| self.is_done(it)).count()
    }

    /// The first lesson that is not done.
    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        Lesson::all().iter().find(|it| !self.is_done(it))
    }

    /// Whether every exercise of `lesson` is solved.
    pub(super) fn is_done(&self, lesson: &Lesson) -> bool {
        self.first_unsolved(lesson).is_none()
    }

    /// As in `3 of 15 lessons done`.
    pub fn tally(&self) -> String {
        format!("{} of {} lessons done", self.done(), Lesson::all().len())
    }

    /// How `lesson` stands, for a list: the mark for `done`, `2/5`, or nothing before it is begun.
    pub fn label(&self, lesson: &Lesson, done: &str) -> String {
        match (self.solved(lesson), lesson.exercises.len()) {
            (0, _) => String::new(),
            (solved, all) if solved == all => done.to_owned(),
            (solved, all) => format!("{solved}/{all}"),
        }
    }

    /// How many positions of the drill have been solved.
    pub fn drilled(&self) -> usize {
        let drill = Lesson::drill().map(|drill| &drill.id);
        self.0.iter().filter(|it| Some(&it.lesson) == drill).count()
    }

    /// Whether `exercise` of `lesson` is solved.
    pub(super) fn has(&self, lesson: &Lesson, exercise: &Exercise) -> bool {
        self.0.contains(&SolvedExercise::new(lesson, exercise))
    }
}
