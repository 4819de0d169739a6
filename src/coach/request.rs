//! The coach itself: its solver, its patience, and the questions that it takes.

use std::time::Duration;

use super::puzzle::{Refutation, WrongMove};
use super::timed_solver::TimedSolver;
use super::{Comment, Evaluation, Note, TurningPoint};
use crate::engine::{Cancel, Solver};
use crate::rules::{Disc, Game, Shape};

/// How long the solver may spend on one position.
const PATIENCE: Duration = Duration::from_secs(2);
/// How many times longer it may on the standard board, where a proof is always within reach.
const STANDARD_FACTOR: u32 = 10;

/// A question for the coach. It owns its game, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachRequest {
    Hint(Game),
    Evaluation(Game),
    /// A game, and the side that gave it up, if one did.
    Review(Game, Option<Disc>),
    /// What is wrong with a move in a puzzle.
    Refutation(WrongMove),
}

/// An answer, or one part of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachReply {
    Hint(Comment),
    /// All that is known so far, in place of any earlier evaluation.
    Evaluation(Evaluation),
    /// One move of a review. They come from the last move to the first.
    Note(Box<Note>),
    /// The end of a review, with the move that turned the game if one did.
    Reviewed(Option<TurningPoint>),
    Refutation(Refutation),
}

/// Answers questions about games. Keep one for many, so that its solver can reuse its table.
#[derive(Debug, Default)]
pub struct Coach {
    pub(super) solver: Solver,
    /// Stands in for the usual time limit.
    pub(super) hurry: Option<Duration>,
}

impl Coach {
    /// Gives `tell` each finding as it is made, until the answer is whole or `cancel` is raised.
    pub fn answer(
        &mut self,
        ask: &CoachRequest,
        cancel: &Cancel,
        mut tell: impl FnMut(CoachReply),
    ) {
        match ask {
            CoachRequest::Hint(game) => {
                let hint = self.hint(game, cancel);
                hint.map(CoachReply::Hint).into_iter().for_each(tell);
            }
            CoachRequest::Evaluation(game) => {
                let so_far = |known: &Evaluation| tell(CoachReply::Evaluation(known.clone()));
                self.evaluate(game, cancel, so_far);
            }
            CoachRequest::Review(game, resigned) => {
                _ = self.review(game, *resigned, cancel, |found| tell(found.clone()))
            }
            CoachRequest::Refutation(slip) => {
                tell(CoachReply::Refutation(self.refute(slip, cancel)))
            }
        }
    }

    /// What can be proven in a moment about a wrong move in a puzzle.
    pub fn refute(&mut self, slip: &WrongMove, cancel: &Cancel) -> Refutation {
        slip.judge(&mut self.solver, cancel)
    }

    /// How long the solver may spend on one position of this `shape`.
    pub(super) fn patience(&self, shape: Shape) -> Duration {
        self.hurry.unwrap_or(match shape {
            Shape::STANDARD => PATIENCE * STANDARD_FACTOR,
            _ => PATIENCE,
        })
    }

    /// Lends the solver for `time` from now.
    pub(super) fn probe<'a>(&'a mut self, time: Duration, cancel: &'a Cancel) -> TimedSolver<'a> {
        TimedSolver::new(&mut self.solver, time, cancel)
    }
}
