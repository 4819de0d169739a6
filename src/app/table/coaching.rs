//! The coach at the table: the hint, the live evaluation, and the way to a review.

use super::{Computer, Table};
use crate::app::context::Context;
use crate::app::{Command, Screen};
use crate::coach::{CoachReply, CoachRequest, Comment, Evaluation};
use crate::rules::{Column, Game};
use crate::session::{Refusal, Turn};

/// A hint that was asked for.
#[derive(Clone, Debug)]
pub enum Hint {
    Awaited,
    Given(Comment),
}

/// What the coach has been asked, and has said, about the position on the table.
#[derive(Clone, Debug, Default)]
pub struct Coaching {
    /// The moves that lead to that position.
    about: Vec<Column>,
    hint: Option<Hint>,
    /// `None` while the evaluation is off.
    evaluation: Option<Evaluation>,
}

impl Coaching {
    /// Forgets what was said of any position but that of `game`.
    pub fn follow(&mut self, game: &Game) {
        if self.about != game.moves() {
            *self = Self {
                about: game.moves().to_vec(),
                hint: None,
                evaluation: self.evaluation.as_ref().map(|_| Evaluation::default()),
            };
        }
    }

    /// Turns the evaluation on or off.
    fn switch_evaluation(&mut self) {
        self.evaluation = self.evaluation.take().xor(Some(Evaluation::default()));
    }
}

impl Table {
    /// The hint for the move that a person is to make, if one was asked for.
    pub fn hint(&self) -> Option<&Hint> {
        let in_view = self.session.turn() == Turn::Human && self.doubt.is_none();
        self.coaching.hint.as_ref().filter(|_| in_view)
    }

    /// What is known of each column, while the evaluation is on.
    pub const fn evaluation(&self) -> Option<&Evaluation> {
        self.coaching.evaluation.as_ref()
    }

    /// What the coach should be working on.
    pub(in crate::app) fn ask(&self) -> Option<CoachRequest> {
        Some(self.question()?(self.session.game().clone()))
    }

    /// The kind of that question. A hint goes before the evaluation.
    pub(super) fn question(&self) -> Option<fn(Game) -> CoachRequest> {
        match (&self.coaching.hint, self.evaluation()) {
            _ if self.session.turn() != Turn::Human => None,
            (Some(Hint::Awaited), _) => Some(CoachRequest::Hint),
            (_, Some(known)) if !known.is_finished() => Some(CoachRequest::Evaluation),
            _ => None,
        }
    }

    /// Takes in the answer to [`Self::ask`]. A hint brings the cursor to its column.
    pub(in crate::app) fn learn(&mut self, finding: CoachReply) {
        match finding {
            CoachReply::Hint(remark) => {
                if self.hand.typed().is_empty() {
                    self.hand.cursor.aim(remark.column, self.session.game());
                }
                self.coaching.hint = Some(Hint::Given(remark));
            }
            CoachReply::Evaluation(known) => self.coaching.evaluation = Some(known),
            CoachReply::Note(_) | CoachReply::Reviewed(_) | CoachReply::Refutation(_) => {}
        }
    }

    /// Serves the key for a hint or for the evaluation.
    pub(super) fn consult(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Hint => {
                self.session.consult_on_move()?;
                self.coaching.hint.get_or_insert(Hint::Awaited);
            }
            _ => {
                self.session.consult()?;
                self.coaching.switch_evaluation();
            }
        }
        Ok(())
    }

    /// Opens the review of this game, from which the way back leads to `screen`.
    pub(super) fn review(
        mut self,
        screen: impl FnOnce(Self) -> Screen,
        context: &mut Context,
    ) -> Screen {
        match self.session.consult_on_game() {
            Ok(()) => {
                self.computer = Computer::Idle;
                Screen::review(
                    self.session.game().clone(),
                    self.session.resigned(),
                    screen(self),
                )
            }
            Err(cause) => {
                context.refuse(cause);
                screen(self)
            }
        }
    }
}
