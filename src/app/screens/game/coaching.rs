//! The coach during a game: the hint, the live evaluation and the threats.

use crate::app::live_evaluation::LiveEvaluation;
use crate::coach::{CoachReply, CoachRequest, Hint};
use crate::rules::{Column, Game};

/// How much of a hint is on show.
#[derive(Clone, Copy, Debug)]
pub enum HintStep<'a> {
    Awaited,
    /// The idea and its cells.
    Idea(&'a Hint),
    /// The move, with its reason.
    Column(&'a Hint),
}

/// What the coach has been asked, and has said, about the current position.
#[derive(Clone, Debug, Default)]
pub struct Coaching {
    /// How often a hint was asked for.
    asked: u8,
    hint: Option<Box<Hint>>,
    pub(super) evaluation: LiveEvaluation,
    pub shows_threats: bool,
}

impl Coaching {
    /// Forgets what was said of the last position. The evaluation and the threats stay on.
    pub(super) fn reset(&mut self) {
        (self.asked, self.hint) = (0, None);
        self.evaluation.reset();
    }

    /// Asks for a hint, or for its second step.
    pub(super) const fn ask_for_hint(&mut self) {
        self.asked = self.asked.saturating_add(1);
    }

    /// As much of the hint as was asked for.
    pub(super) fn hint(&self) -> Option<HintStep<'_>> {
        Some(match (self.asked, &self.hint) {
            (0, _) => return None,
            (_, None) => HintStep::Awaited,
            (1, Some(hint)) => HintStep::Idea(hint),
            (_, Some(hint)) => HintStep::Column(hint),
        })
    }

    /// The hint's column, once it is on show.
    pub(super) fn hinted_column(&self) -> Option<Column> {
        match self.hint()? {
            HintStep::Column(hint) => hint.comment.subject.column(),
            HintStep::Awaited | HintStep::Idea(_) => None,
        }
    }

    /// The kind of request that is still open. A hint goes before the evaluation.
    pub(super) fn request(&self) -> Option<fn(Game) -> CoachRequest> {
        match self.hint() {
            Some(HintStep::Awaited) => Some(CoachRequest::Hint),
            _ if self.evaluation.is_awaited() => Some(CoachRequest::Evaluation),
            _ => None,
        }
    }

    /// Takes the answer to that request.
    pub(super) fn receive(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Hint(hint) => self.hint = Some(hint),
            CoachReply::Evaluation(known) => self.evaluation.receive(known),
            _ => {}
        }
    }
}
