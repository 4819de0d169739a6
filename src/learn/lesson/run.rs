//! A learner's way through one lesson: its idea, each exercise, and its end.

use std::cmp::Ordering;

use super::{Lesson, SolvedExercise};
use crate::coach::{Note, Remark};
use crate::engine::Score;
use crate::learn::{Attempt, Course, Detour, Grade, Learner, Page, Phase, Tone};
use crate::rules::{Game, Outcome};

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
    pub fn new(lesson: &'static Lesson, learner: &Learner) -> Self {
        let index = learner.lessons.first_unsolved(lesson).unwrap_or(0);
        Self {
            lesson,
            index,
            attempt: lesson.exercises.get(index).cloned().map(Attempt::new),
            shows_idea: true,
        }
    }

    /// The next lesson that is not done, or else an earlier one.
    fn upcoming(&self, learner: &Learner) -> Option<&'static Lesson> {
        let mut later = std::iter::successors(self.lesson.following(), |lesson| lesson.following());
        later
            .find(|lesson| learner.lessons.first_unsolved(lesson).is_some())
            .or_else(|| learner.lessons.next_lesson())
    }

    /// How the lesson and the syllabus stand, and what comes next.
    fn end_page(&self, title: String, learner: &Learner) -> Page {
        let (solved, all) = (
            learner.lessons.solved(self.lesson),
            self.lesson.exercises.len(),
        );
        let next = self.upcoming(learner).map_or_else(
            || "That is the whole course. Now try it in a game!".to_owned(),
            |next| format!("Next: {}.", next.title),
        );
        let (status, tone) = match solved == all {
            true => ("Lesson done!".to_owned(), Tone::Right),
            false => (
                format!("You solved {solved} of {all}. The others will wait for you."),
                Tone::Plain,
            ),
        };
        let remark = Remark::plain(format!("{}. {next}", learner.lessons.tally()));
        Page {
            status,
            tone,
            remark,
            ..Page::new(title, "The end".to_owned(), &self.lesson.example)
        }
    }

    /// The page for `attempt`, in a teacher's words.
    fn exercise_page(&self, title: String, attempt: &Attempt) -> Page {
        let heading = format!(
            "Exercise {} of {}",
            self.index + 1,
            self.lesson.exercises.len()
        );
        let (exercise, mut page) = (attempt.exercise(), Page::of(attempt, title, heading));
        let is_quiet = page.remark.text.is_empty();
        match attempt.phase() {
            Phase::Wrong(note) => {
                page.status = format!(
                    "Not that one. Column {} {}.",
                    note.played.subject,
                    result(note)
                )
            }
            Phase::Solved if exercise.why.words.is_empty() => {
                page.status = praise(attempt.game()).to_owned()
            }
            Phase::Solved => {
                (page.status, page.remark) =
                    (praise(attempt.game()).to_owned(), exercise.why.remark())
            }
            Phase::Asking if attempt.moves_made() == 0 && is_quiet => {
                page.remark = exercise.tip.remark()
            }
            Phase::Asking | Phase::Replying if is_quiet => {
                page.remark = Remark::plain(exchange(attempt))
            }
            _ => {}
        }
        page
    }
}

impl Course for LessonRun {
    fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|_| !self.shows_idea)
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut().filter(|_| !self.shows_idea)
    }

    fn page(&self, learner: &Learner) -> Page {
        let title = format!("Lesson {}: {}", self.lesson.number(), self.lesson.title);
        let mut page = match self.attempt() {
            Some(attempt) => self.exercise_page(title, attempt),
            None if self.shows_idea => Page {
                remark: self.lesson.idea.remark(),
                ..Page::new(title, "The idea".to_owned(), &self.lesson.example)
            },
            None => self.end_page(title, learner),
        };
        page.caption = Some(format!("{}. {}.", page.title, page.heading));
        page
    }

    fn has_more(&self, learner: &Learner) -> bool {
        self.attempt.is_some() || self.shows_idea || self.upcoming(learner).is_some()
    }

    fn go_on(&mut self, learner: &Learner) {
        if self.shows_idea {
            self.shows_idea = false;
        } else if self.attempt.is_some() {
            self.index += 1;
            self.attempt = self
                .lesson
                .exercises
                .get(self.index)
                .cloned()
                .map(Attempt::new);
        } else if let Some(lesson) = self.upcoming(learner) {
            *self = Self::new(lesson, learner);
        }
    }

    /// An exercise counts once it has been played right, with or without help.
    fn take_grade(&mut self, learner: &Learner) -> Option<Grade> {
        let exercise = self
            .attempt()
            .filter(|it| *it.phase() == Phase::Solved)?
            .exercise();
        let solved = SolvedExercise::new(self.lesson, exercise);
        (!learner.lessons.has(self.lesson, exercise)).then_some(Grade::Exercise(solved))
    }

    fn detours(&self) -> &'static [Detour] {
        &[Detour::Idea]
    }

    fn take_detour(&mut self, _: Detour, _: &Learner) {
        self.shows_idea = true;
    }
}

/// How the game ends after the wrong move of `note`, with best play.
fn result(note: &Note) -> &'static str {
    match note.scores.map(|(score, _)| score.cmp(&Score::DRAW)) {
        Some(Ordering::Greater) => "wins too, but more slowly",
        Some(Ordering::Equal) => "leads only to a tie",
        Some(Ordering::Less) => "loses",
        None => "does not meet the goal",
    }
}

/// The verdict on an exercise that was solved with `game`.
const fn praise(game: &Game) -> &'static str {
    match game.outcome() {
        Some(Outcome::Win(_)) => "Yes! Four in a row.",
        Some(Outcome::Tie) => "Yes! The board is full, and you did not lose.",
        None => "Yes, that is right!",
    }
}

/// That the learner's last move was right, and the answer to it once that is made.
fn exchange(attempt: &Attempt) -> String {
    let game = attempt.game();
    match game
        .moves()
        .last()
        .filter(|_| *attempt.phase() == Phase::Asking)
    {
        Some(reply) => format!(
            "Good move. {} answered in column {reply}.",
            game.turn().other()
        ),
        None => "Good move.".to_owned(),
    }
}
