//! A review: a verdict on every move of a game, and the lesson of the one that turned it.

mod note;
pub mod report;
mod walk;

use super::{CoachReply, CoachRequest};
use crate::rules::{Column, Disc, Game, Outcome};
pub use note::{Note, Verdict};

/// The move that turned a game, and how the opponent can make it pay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The move's number, counted from 1.
    pub ply: usize,
    /// Both sides' moves after it, the opponent's first.
    pub line: Vec<Column>,
    /// Whether the line is perfect play to the end, rather than an estimate of its start.
    pub proven: bool,
}

/// A game, and as much of its review as has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    game: Game,
    /// The side that gave the game up, if one did.
    resigned: Option<Disc>,
    /// One place for each move.
    notes: Vec<Option<Note>>,
    lesson: Option<TurningPoint>,
    finished: bool,
}

impl TurningPoint {
    /// The line in a sentence, cut short after `most` moves.
    pub fn sentence(&self, most: usize) -> String {
        let shown = self.line.iter().take(most).map(Column::to_string);
        let moves = shown.collect::<Vec<_>>().join(" ");
        let end = if self.line.len() > most { "..." } else { "." };
        let estimate = if self.proven { "" } else { " (estimate)" };
        format!("Punished{estimate} by {moves}{end}")
    }
}

impl Review {
    /// The review of `game` before anything is found.
    pub fn new(game: Game, resigned: Option<Disc>) -> Self {
        Self {
            resigned,
            notes: vec![None; game.moves().len()],
            lesson: None,
            finished: false,
            game,
        }
    }

    /// Takes in a part of the answer to [`Self::ask`].
    pub fn learn(&mut self, finding: CoachReply) {
        match finding {
            CoachReply::Note(note) => {
                if let Some(place) = self.notes.get_mut(note.ply - 1) {
                    *place = Some(*note);
                }
            }
            CoachReply::Reviewed(lesson) => (self.lesson, self.finished) = (lesson, true),
            CoachReply::Hint(_) | CoachReply::Evaluation(_) | CoachReply::Refutation(_) => {}
        }
    }

    /// The question whose answer fills this review in.
    pub fn ask(&self) -> CoachRequest {
        CoachRequest::Review(self.game.clone(), self.resigned)
    }

    /// The whole game.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The position after move number `ply`; the empty board for 0.
    pub fn position(&self, ply: usize) -> Game {
        self.game.opening(ply)
    }

    /// The note on move number `ply`, once there is one.
    pub fn note(&self, ply: usize) -> Option<&Note> {
        self.notes.get(ply.checked_sub(1)?)?.as_ref()
    }

    /// The notes so far, in the order of the moves.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.notes.iter().flatten()
    }

    /// Whether every move has its note, and the lesson is known.
    pub const fn is_finished(&self) -> bool {
        self.finished
    }

    /// The move that turned the game; `None` if none did, or the review is not finished.
    pub const fn lesson(&self) -> Option<&TurningPoint> {
        self.lesson.as_ref()
    }

    /// The number of the loser's last blunder.
    pub fn decisive_ply(&self) -> Option<usize> {
        let loser = self.loser()?;
        let fatal = |note: &&Note| note.player() == loser && note.verdict == Verdict::Blunder;
        self.notes().rfind(fatal).map(|note| note.ply)
    }

    /// What the lesson's move did to the game, or that no move did anything.
    pub fn summary(&self) -> String {
        let Some(ply) = self.lesson().map(|lesson| lesson.ply) else {
            return match self.loser() {
                Some(loser) => format!("No error by {loser} was found."),
                None => "No error was found.".to_owned(),
            };
        };
        match (self.decisive_ply(), self.loser()) {
            (Some(_), _) => format!("Move {ply} lost the game."),
            (None, Some(_)) => format!("Move {ply} may have lost the game."),
            (None, None) => format!("Move {ply} was the last error."),
        }
    }

    /// The decisive move, or failing that, the last error of the loser or of either side.
    fn turning_point(&self) -> Option<&Note> {
        let blamed = |note: &Note| self.loser().is_none_or(|loser| loser == note.player());
        let last_error = || (self.notes()).rfind(|note| note.verdict.is_error() && blamed(note));
        self.decisive_ply()
            .map_or_else(last_error, |ply| self.note(ply))
    }

    /// The side that lost, on the board or by giving up.
    fn loser(&self) -> Option<Disc> {
        match self.game.result(self.resigned)? {
            Outcome::Win(winner) => Some(winner.other()),
            Outcome::Tie => None,
        }
    }
}
