//! The lessons that are built in, and the one that fits an error.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::goal::Goal;
use super::text::Text;
use crate::coach::explanation::{CauseKind, Explanation, Motif};
use crate::coach::review::Note;
use crate::notation;
use crate::rules::{Column, Disc, Game, Shape};

/// The course as it is written. The tests check that it is read.
pub(super) const SOURCE: &str = include_str!("../../../assets/lessons.toml");
/// The course, read when it is first wanted.
static COURSE: LazyLock<Course> = LazyLock::new(|| toml::from_str(SOURCE).unwrap_or_default());

/// An error among this many first moves belongs to the opening.
const OPENING_MOVES: usize = 6;
/// The most moves of both sides in a line that counts as a forcing one.
const FORCING_MOVES: usize = 12;

/// The whole file.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Course {
    lesson: Vec<Lesson>,
}

/// One idea, a board that shows it, and exercises on it.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name on the command line and in the saved progress.
    pub id: String,
    pub title: String,
    pub idea: Text,
    #[serde(deserialize_with = "position")]
    pub example: Game,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

/// A position on the standard board, and a task for the side to move.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(rename = "moves", deserialize_with = "position")]
    pub start: Game,
    pub goal: Goal,
    /// Every first move that meets the goal, from left to right.
    #[serde(deserialize_with = "columns")]
    pub accepted: Vec<Column>,
    /// Shown before the first move.
    pub tip: Text,
    /// Shown after the right move, where the goal is one move.
    #[serde(default)]
    pub why: Text,
}

impl Lesson {
    /// Every lesson, in the order of the course.
    pub fn all() -> &'static [Self] {
        &COURSE.lesson
    }

    /// The lesson with this id or this number.
    pub fn find(name: &str) -> Option<&'static Self> {
        let is_named =
            |it: &&Self| it.id.eq_ignore_ascii_case(name) || name.parse() == Ok(it.number());
        Self::all().iter().find(is_named)
    }

    /// Its place in the course, counted from 1.
    pub fn number(&self) -> usize {
        1 + Self::all().iter().take_while(|it| it.id != self.id).count()
    }

    /// The lesson after it, unless it is the last.
    pub fn following(&self) -> Option<&'static Self> {
        Self::all().get(self.number())
    }

    /// The lesson that teaches what the move of `note` overlooked, if it is an error and one does.
    pub fn for_error(note: &Note) -> Option<&'static Self> {
        use CauseKind as K;
        let explanation = note.explanation.as_ref().filter(|_| note.is_error())?;
        let (start, cause) = (&explanation.start, explanation.cause.map(|it| it.kind));
        let is_standard = start.shape() == Shape::STANDARD;
        let is_opening = is_standard && start.ply() < OPENING_MOVES;
        Self::find(match (cause, explanation.pattern.motif) {
            (Some(K::MissedWin), Motif::WinInOne) => "four-in-a-row",
            (Some(K::BeneathTheirThreat), _) => "beneath-a-threat",
            (_, Motif::WinInOne) => "blocking",
            (_, Motif::DoubleThreat) if is_open_pair(explanation) => "open-pair",
            (Some(K::WastedThreat), _) => "safe-moves",
            (Some(K::MissedUndercut), _) => "undercutting",
            (Some(K::GaveCentre), _) => "centre",
            _ if is_forcing(explanation) => "forcing-lines",
            _ if is_opening => ["first-moves", "defending"][start.ply() % 2],
            (_, Motif::DoubleThreat) => "double-threats",
            (_, Motif::StackedThreats) => "stacked-threats",
            // Which side a row falls to depends on the board's size.
            _ if !is_standard => return None,
            (_, motif) => match (motif, explanation.pattern.side) {
                (Motif::OddThreat, Disc::Red) => "odd-threats",
                (Motif::EvenThreat, Disc::Yellow) => "even-threats",
                _ => "safe-moves",
            },
        })
    }
}

/// Whether the win comes within two discs, at either end of three in one row.
fn is_open_pair(explanation: &Explanation) -> bool {
    let are_ends = matches!(explanation.pattern.cells[..], [left, right]
        if left.row == right.row && left.column.index().abs_diff(right.column.index()) == 4);
    are_ends && explanation.line.len() <= 4
}

/// Whether the win takes three discs or more, and the loser has to block all the way.
fn is_forcing(explanation: &Explanation) -> bool {
    let moves = explanation.line.len();
    let mut replies = (1..moves.saturating_sub(3)).rev().step_by(2);
    (5..=FORCING_MOVES).contains(&moves) && replies.all(|index| explanation.is_forced(index))
}

/// Reads a move string of the standard board.
fn position<'de, D: Deserializer<'de>>(from: D) -> Result<Game, D::Error> {
    notation::parse(&String::deserialize(from)?, Shape::STANDARD).map_err(de::Error::custom)
}

/// Reads a list of column numbers.
fn columns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Column>, D::Error> {
    let columns = Vec::deserialize(from)?.into_iter().map(Column::new);
    columns.collect::<Result<_, _>>().map_err(de::Error::custom)
}
