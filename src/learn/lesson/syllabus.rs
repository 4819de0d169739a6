//! The lessons that are built in, and the one that fits an error.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::coach::{CauseKind, Explanation, Motif, Note};
use crate::learn::exercise::{Exercise, position};
use crate::learn::text::Text;
use crate::rules::{Disc, Game, Shape};

/// The course as it is written. The tests check that it is read.
pub(super) const SOURCE: &str = include_str!("../../../assets/lessons.toml");
/// The course, read when it is first wanted.
static SYLLABUS: LazyLock<Syllabus> = LazyLock::new(|| toml::from_str(SOURCE).unwrap_or_default());

/// An error among this many first moves belongs to the opening.
const OPENING_MOVES: usize = 6;
/// The most moves of both sides in a line that counts as a forcing one.
const FORCING_MOVES: usize = 12;

/// The whole file.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Syllabus {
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

impl Lesson {
    /// Every lesson, in the order of the course.
    pub fn all() -> &'static [Self] {
        &SYLLABUS.lesson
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
