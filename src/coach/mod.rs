//! The coach: hints, an assessment of each move, reviews of whole games, and their explanations.
//!
//! What the solver proves within the time allowed is stated as fact. All else is an estimate,
//! and says so wherever it is put into words.

mod analysis;
mod assessment;
mod comment;
mod consequence;
mod drill;
mod evaluation;
mod hint;
mod judge;
mod line;
pub mod plan;
pub mod question;
mod remark;
pub mod repertoire;
mod request;
mod review;
pub mod tactics;
pub mod threat;
mod timed_solver;

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::engine::{Cancel, Memory, Score, Solver};
use crate::rules::{Game, Move, Rules, Shape};
pub use analysis::{Analysis, OPENING_DISCS};
pub use assessment::Assessment;
pub use comment::{Comment, choice_word};
pub use drill::Drill;
pub use evaluation::Evaluation;
use evaluation::{BestLine, Replies};
pub use hint::{Basis, Hint};
pub use judge::{ErrorKind, GameJudge, Judgement, Mistake, Scorecard, Tally};
pub use line::{Line, Motif, Pattern};
pub use plan::Plan;
pub use question::{Question, Reason, Survey};
pub use remark::{Remark, move_name};
pub use repertoire::Repertoire;
pub use request::{CoachReply, CoachRequest, HintSteps};
pub use review::{Note, Review, Verdict};
pub use threat::{Threat, falls_to};
use timed_solver::TimedSolver;

/// How long the solver may spend on one position.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// How long the solver may spend on a position of the standard board, where enough time always gives a proof.
const STANDARD_TIME_LIMIT: Duration = Duration::from_secs(20);

/// The time for a hint on any other board, which leaves room for an estimate within a second.
const HINT_TIME_LIMIT: Duration = Duration::from_millis(600);
/// The time for a hint in Pop Out on the standard board, which is enough for the first move.
const POP_OUT_HINT_TIME_LIMIT: Duration = Duration::from_secs(3);

/// Answers questions about games. Keep one for many, so that its solver can reuse its table.
#[derive(Debug, Default)]
pub struct Coach {
    solver: Solver,
    /// Replaces the time limit for one position, in tests.
    time_override: Option<Duration>,
}

impl Coach {
    /// A coach that proves on at most so many `threads`, with a table of this much `memory`.
    pub fn with_resources(threads: NonZeroUsize, memory: Memory) -> Self {
        Self {
            solver: Solver::new().with_threads(threads).with_memory(memory),
            time_override: None,
        }
    }

    /// Calls `send` with each reply as it is found, until the answer is complete or cancelled.
    pub fn answer(
        &mut self,
        request: &CoachRequest,
        cancel: &Cancel,
        mut send: impl FnMut(CoachReply),
    ) {
        let last = match request {
            CoachRequest::Hint(game, least) => {
                let hint = self.hint(game, *least, cancel);
                hint.map(Box::new).map(CoachReply::Hint)
            }
            CoachRequest::Drill(question, seed) => {
                self.drill(*question, *seed, cancel).map(CoachReply::Drill)
            }
            CoachRequest::Evaluation(game) => {
                self.evaluate(game, cancel, |it| send(CoachReply::Evaluation(it.clone())));
                None
            }
            CoachRequest::Review(game, loser, given) => {
                let review = Review::new(game.clone(), *loser, *given);
                self.review(review, cancel, |reply| send(reply.clone()));
                None
            }
            CoachRequest::Judge(game, played) => {
                let note = self.judge(game, *played, cancel);
                note.map(Box::new).map(CoachReply::Note)
            }
            CoachRequest::BestLine(game, known) => {
                let line = BestLine::find(self.timed(game, cancel), game, known);
                Some(CoachReply::BestLine(line))
            }
            CoachRequest::Replies(game, known) => {
                let replies = Replies::find(self.timed(game, cancel), game, known);
                Some(CoachReply::Replies(replies))
            }
            CoachRequest::Deepen(game, known) => {
                let deeper = known.deepened(self.untimed(cancel), game);
                deeper.map(CoachReply::Evaluation)
            }
        };
        last.into_iter().for_each(send);
    }

    /// What to play to keep the result, or to get `least`, and why; `None` if the game is over or `cancel` was raised.
    pub fn hint(&mut self, game: &Game, least: Option<Score>, cancel: &Cancel) -> Option<Hint> {
        let time = self.time_override.unwrap_or(match game.shape() {
            Shape::STANDARD => STANDARD_TIME_LIMIT,
            shape if shape.with_rules(Rules::Standard) == Shape::STANDARD => {
                POP_OUT_HINT_TIME_LIMIT
            }
            _ => HINT_TIME_LIMIT,
        });
        let solver = TimedSolver::new(&mut self.solver, time, cancel);
        hint::find(solver, game, least)
    }

    /// A seeded position of the middle game that `question` decides; `None` if cancelled.
    pub fn drill(&mut self, question: Question, seed: u64, cancel: &Cancel) -> Option<Drill> {
        drill::find(&mut self.untimed(cancel), question, seed)
    }

    /// Assesses every move, and calls `on_round` after each round. `None` if cancelled.
    pub fn evaluate(
        &mut self,
        game: &Game,
        cancel: &Cancel,
        on_round: impl FnMut(&Evaluation),
    ) -> Option<Evaluation> {
        Evaluation::find(self.timed(game, cancel), game, on_round)
    }

    /// Fills in `review`, and calls `on_reply` with each part as it is found. `None` if cancelled.
    pub fn review(
        &mut self,
        review: Review,
        cancel: &Cancel,
        on_reply: impl FnMut(&CoachReply),
    ) -> Option<Review> {
        let time = self.time_limit(review.game.shape());
        review::run(self.untimed(cancel), time, review, on_reply)
    }

    /// The verdict on `played` in `game`, and its explanation. `None` if it is illegal, or cancelled.
    pub fn judge(&mut self, game: &Game, played: Move, cancel: &Cancel) -> Option<Note> {
        let time = self.time_limit(game.shape());
        review::judge(self.untimed(cancel), time, &game.after(played).ok()?)
    }

    /// The solver, for as long as it may spend on the position of `game`.
    fn timed<'a>(&'a mut self, game: &Game, cancel: &'a Cancel) -> TimedSolver<'a> {
        let time = self.time_limit(game.shape());
        TimedSolver::new(&mut self.solver, time, cancel)
    }

    /// The solver, with no limit yet.
    fn untimed<'a>(&'a mut self, cancel: &'a Cancel) -> TimedSolver<'a> {
        TimedSolver::new(&mut self.solver, Duration::MAX, cancel)
    }

    /// How long the solver may spend on one position of this `shape`.
    fn time_limit(&self, shape: Shape) -> Duration {
        self.time_override.unwrap_or(match shape {
            Shape::STANDARD => STANDARD_TIME_LIMIT,
            _ => TIME_LIMIT,
        })
    }
}

#[cfg(test)]
mod pop_out_tests;
#[cfg(test)]
mod tests;
