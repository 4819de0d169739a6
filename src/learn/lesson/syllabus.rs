//! The lessons that are built in, and the one that fits an error.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::coach::{Line, Motif, Note, Question};
use crate::learn::exercise::{Exercise, Text, position};
use crate::rules::{Game, Rules};

/// The course as it is written. The tests check that it is read.
pub(super) const SOURCE: &str = include_str!("../../../assets/lessons.toml");
/// The course, read when it is first wanted.
static SYLLABUS: LazyLock<Syllabus> = LazyLock::new(|| toml::from_str(SOURCE).unwrap_or_default());

/// The whole file.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Syllabus {
    lesson: Vec<Lesson>,
    drill: Option<Lesson>,
}

/// One idea, a board that shows it, and exercises on it.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name on the command line and in the saved progress.
    pub id: String,
    pub title: String,
    /// The questions that it is the lesson on, by their names as a hint's idea.
    #[serde(default)]
    questions: Vec<String>,
    pub idea: Text,
    /// What to look for in any exercise that has no tip of its own.
    #[serde(default)]
    pub tip: Text,
    #[serde(deserialize_with = "position")]
    pub example: Game,
    #[serde(default, rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

impl Lesson {
    /// Every lesson, in the order of the course.
    pub fn all() -> &'static [Self] {
        &SYLLABUS.lesson
    }

    /// The lesson with this id or this number.
    pub fn find(name: &str) -> Option<&'static Self> {
        let is_named =
            |it: &&Self| it.id.eq_ignore_ascii_case(name) || name.parse() == Ok(it.number());
        Self::listed().find(is_named)
    }

    /// Every lesson, and then the drill.
    pub fn listed() -> impl Iterator<Item = &'static Self> {
        Self::all().iter().chain(Self::drill())
    }

    /// Its place in the course, counted from 1.
    pub fn number(&self) -> usize {
        1 + Self::all().iter().take_while(|it| it.id != self.id).count()
    }

    /// The drill that ends the course. It has no exercises of its own, and is never done.
    pub fn drill() -> Option<&'static Self> {
        SYLLABUS.drill.as_ref()
    }

    /// Whether it is that drill.
    pub const fn is_drill(&self) -> bool {
        self.exercises.is_empty()
    }

    /// Whether a learner who has come this far knows the words of `question`.
    pub fn has_taught(&self, question: Question) -> bool {
        question.is_tactical() || Self::on(question).is_some_and(|it| it.number() <= self.number())
    }

    /// The lesson that teaches what the move of `note` overlooked, if it is an error and one does.
    pub fn for_error(note: &Note) -> Option<&'static Self> {
        let (question, line) = (note.cause()?, note.line.as_ref());
        let short = line.filter(|it| it.moves.len() <= 4);
        match (question, short.and_then(|it| it.motif)) {
            _ if note.rules == Rules::PopOut => None,
            (_, Some(Motif::DoubleThreat)) if line.is_some_and(is_open_pair) => {
                Self::find("open-pair")
            }
            (Question::Force, Some(Motif::DoubleThreat)) => Self::find("double-threats"),
            (Question::Force, Some(Motif::StackedThreats)) => Self::find("stacked-threats"),
            _ => Self::on(question),
        }
    }

    /// The lesson that teaches `question`.
    pub(super) fn on(question: Question) -> Option<&'static Self> {
        let teaches = |it: &&Self| it.questions.iter().any(|name| name == question.idea());
        Self::all().iter().find(teaches)
    }
}

/// Whether `line` is won at either end of three in one row.
fn is_open_pair(line: &Line) -> bool {
    matches!(line.remark.cells[..], [left, right]
        if left.row == right.row && left.column.index().abs_diff(right.column.index()) == 4)
}
