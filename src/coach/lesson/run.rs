//! A learner's way through one lesson: its idea, each exercise, and its end.

use super::attempt::{Attempt, Phase};
use super::course::Lesson;
use super::progress::{LessonProgress, SolvedExercise};
use super::slide::Slide;
use crate::coach::{CoachReply, CoachRequest, Explanation};
use crate::rules::{Column, MoveError};

/// Why a step is refused. The run is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("there is no move to make now")]
    NoMoveDue,
}

/// A lesson, and the part of it that the learner is at.
#[derive(Clone, Debug)]
pub struct LessonRun {
    lesson: &'static Lesson,
    /// The exercise that is open, or that comes after the idea.
    index: usize,
    /// `None` after the last exercise.
    attempt: Option<Attempt>,
    /// Whether the idea is on show in place of that.
    shows_idea: bool,
}

impl LessonRun {
    /// Opens on the idea, which leads to the first exercise that is not solved.
    pub fn new(lesson: &'static Lesson, progress: &LessonProgress) -> Self {
        let index = progress.first_unsolved(lesson).unwrap_or(0);
        Self {
            lesson,
            index,
            attempt: lesson.exercises.get(index).map(Attempt::new),
            shows_idea: true,
        }
    }

    /// The lesson that is being taken.
    pub const fn lesson(&self) -> &'static Lesson {
        self.lesson
    }

    /// How the exercise on show stands; `None` at the idea and at the end.
    pub fn phase(&self) -> Option<&Phase> {
        self.open().map(|it| &it.phase)
    }

    /// Whether the last lesson's end is on show, with nothing left to go on to.
    pub fn is_over(&self, progress: &LessonProgress) -> bool {
        self.attempt.is_none() && !self.shows_idea && self.upcoming(progress).is_none()
    }

    /// What is on show.
    pub fn slide(&self, progress: &LessonProgress) -> Slide {
        match self.open() {
            Some(attempt) => Slide::of_attempt(attempt, self.index, self.lesson),
            None if self.shows_idea => Slide::of_idea(self.lesson),
            None => Slide::of_end(self.lesson, progress, self.upcoming(progress)),
        }
    }

    /// How the other side wins after the wrong move on show, if it does.
    pub fn refutation(&self) -> Option<&Explanation> {
        self.open()?.refutation()
    }

    /// Plays the learner's disc, in place of a wrong move if one is on show.
    pub fn play(&mut self, column: Column) -> Result<(), Refusal> {
        if matches!(self.phase(), Some(Phase::Wrong(_))) {
            self.retry()?;
        }
        let attempt = self.open_mut().filter(|it| it.phase == Phase::Asking);
        Ok(attempt.ok_or(Refusal::NoMoveDue)?.play(column)?)
    }

    /// Takes back a wrong move, or starts the exercise again.
    pub fn retry(&mut self) -> Result<(), Refusal> {
        self.open_mut()
            .map(Attempt::retry)
            .ok_or(Refusal::NoMoveDue)
    }

    /// Asks for a right move.
    pub fn reveal(&mut self) -> Result<(), Refusal> {
        self.open_mut()
            .map(Attempt::reveal)
            .ok_or(Refusal::NoMoveDue)
    }

    /// Shows the idea again. [`Self::go_on`] leads back.
    pub const fn show_idea(&mut self) {
        self.shows_idea = true;
    }

    /// Leaves the idea, an exercise or the end for what comes after it.
    pub fn go_on(&mut self, progress: &LessonProgress) {
        if self.shows_idea {
            self.shows_idea = false;
        } else if self.attempt.is_some() {
            self.index += 1;
            self.attempt = self.lesson.exercises.get(self.index).map(Attempt::new);
        } else if let Some(lesson) = self.upcoming(progress) {
            *self = Self::new(lesson, progress);
        }
    }

    /// What the coach must answer before the exercise can go on.
    pub fn request(&self) -> Option<CoachRequest> {
        self.open()?.request()
    }

    /// Takes the answer to [`Self::request`].
    pub fn receive(&mut self, reply: CoachReply) {
        if let Some(attempt) = self.open_mut() {
            attempt.receive(reply);
        }
    }

    /// Adds a solved exercise to `progress`, and returns it the first time, to be saved.
    pub fn settle(&self, progress: &mut LessonProgress) -> Option<SolvedExercise> {
        let attempt = self.open().filter(|it| it.phase == Phase::Solved)?;
        let solved = SolvedExercise::new(self.lesson, attempt.exercise);
        progress.add(solved.clone()).then_some(solved)
    }

    /// The next lesson that is not done, or else an earlier one.
    fn upcoming(&self, progress: &LessonProgress) -> Option<&'static Lesson> {
        let mut later = std::iter::successors(self.lesson.following(), |lesson| lesson.following());
        later
            .find(|lesson| progress.first_unsolved(lesson).is_some())
            .or_else(|| progress.next_lesson())
    }

    /// The attempt, if it is on show.
    fn open(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|_| !self.shows_idea)
    }

    /// The same, to be changed.
    fn open_mut(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut().filter(|_| !self.shows_idea)
    }
}
