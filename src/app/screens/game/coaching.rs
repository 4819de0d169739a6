//! The coach during a game: the hint and the live evaluation.

use crate::coach::{CoachReply, CoachRequest, Comment, Evaluation};
use crate::rules::Game;

/// A hint that was asked for.
#[derive(Clone, Debug)]
pub enum Hint {
    Awaited,
    Given(Comment),
}

/// What the coach has been asked, and has said, about the current position.
#[derive(Clone, Debug, Default)]
pub struct Coaching {
    pub hint: Option<Hint>,
    /// `None` while the evaluation is off.
    pub evaluation: Option<Evaluation>,
}

impl Coaching {
    /// Forgets what was said of the last position. The evaluation stays on.
    pub(super) fn reset(&mut self) {
        self.hint = None;
        self.evaluation = self.evaluation.take().map(|_| Evaluation::default());
    }

    /// Turns the evaluation on or off.
    pub(super) fn toggle_evaluation(&mut self) {
        self.evaluation = self.evaluation.take().xor(Some(Evaluation::default()));
    }

    /// The kind of request that is still open. A hint goes before the evaluation.
    pub(super) fn request(&self) -> Option<fn(Game) -> CoachRequest> {
        match (&self.hint, &self.evaluation) {
            (Some(Hint::Awaited), _) => Some(CoachRequest::Hint),
            (_, Some(known)) if !known.is_finished() => Some(CoachRequest::Evaluation),
            _ => None,
        }
    }

    /// Takes the answer to that request.
    pub(super) fn receive(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Hint(hint) => self.hint = Some(Hint::Given(hint.comment)),
            CoachReply::Evaluation(known) => self.evaluation = Some(known),
            _ => {}
        }
    }
}
