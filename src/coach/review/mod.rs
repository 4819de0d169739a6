//! A review: a verdict on every move of a game, and its turning point.

mod note;
pub mod report;
mod reviewer;
mod turning_point;

use super::{CoachReply, CoachRequest};
use crate::rules::{Disc, Ending, Game, Outcome};
pub use note::{Note, Verdict};
pub(super) use reviewer::run;
pub use turning_point::TurningPoint;

/// A game, and as much of its review as has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    game: Game,
    /// The side that resigned, if one did.
    resigned: Option<Disc>,
    /// One entry for each move.
    notes: Vec<Option<Note>>,
    turning_point: Option<TurningPoint>,
    finished: bool,
}

impl Review {
    /// The review of `game` before anything is found.
    pub fn new(game: Game, resigned: Option<Disc>) -> Self {
        Self {
            resigned,
            notes: vec![None; game.moves().len()],
            turning_point: None,
            finished: false,
            game,
        }
    }

    /// Adds a part of the answer to [`Self::ask`].
    pub fn learn(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Note(note) => {
                if let Some(place) = self.notes.get_mut(note.ply - 1) {
                    *place = Some(*note);
                }
            }
            CoachReply::Reviewed(point) => (self.turning_point, self.finished) = (point, true),
            CoachReply::Hint(_) | CoachReply::Evaluation(_) | CoachReply::Refutation(_) => {}
        }
    }

    /// The request whose answer fills this review in.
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

    /// Whether every move has its note, and the turning point is known.
    pub const fn is_finished(&self) -> bool {
        self.finished
    }

    /// The turning point; `None` if there is none, or the review is not finished.
    pub const fn lesson(&self) -> Option<&TurningPoint> {
        self.turning_point.as_ref()
    }

    /// The number of the loser's last blunder.
    pub fn decisive_ply(&self) -> Option<usize> {
        let loser = self.loser()?;
        let is_decisive = |note: &&Note| note.player() == loser && note.verdict == Verdict::Blunder;
        self.notes().rfind(is_decisive).map(|note| note.ply)
    }

    /// The turning point's effect on the game, or that no error was found.
    pub fn summary(&self) -> String {
        let Some(ply) = self.lesson().map(|point| point.ply) else {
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
    fn turning_note(&self) -> Option<&Note> {
        let counts = |note: &Note| self.loser().is_none_or(|loser| loser == note.player());
        let last_error = || (self.notes()).rfind(|note| note.verdict.is_error() && counts(note));
        self.decisive_ply()
            .map_or_else(last_error, |ply| self.note(ply))
    }

    /// The side that lost, on the board or by resigning.
    fn loser(&self) -> Option<Disc> {
        match Ending::of(&self.game, self.resigned).map(Ending::outcome)? {
            Outcome::Win(winner) => Some(winner.other()),
            Outcome::Tie => None,
        }
    }
}
