//! What is wrong with a wrong move, as far as the solver can prove it in a few seconds.

use std::time::Duration;

use crate::coach::tactics;
use crate::engine::{Cancel, Forecast, Limits, Score, SolveError, Solver};
use crate::rules::{Column, Game};

/// How long the search for the move's exact score may take.
const SCORE_TIME: Duration = Duration::from_secs(2);
/// How long each reply may take to check, reusing that search's table.
const REPLY_TIME: Duration = Duration::from_millis(300);

/// A move that is not the solution's, and so is known to miss the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongMove {
    /// The position after it, with the defender to move.
    pub(super) game: Game,
    /// The score that the right move would have kept, where the goal is a win in N.
    pub(super) missed: Option<Score>,
}

/// What was proven about a wrong move. Each number of discs includes the move that is spoken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refutation {
    /// It still wins, with this many discs if that is known.
    Slower(Option<usize>),
    /// This reply wins for the defender, with this many discs if that is known.
    Loses(Column, Option<usize>),
    /// This reply leads to a draw.
    Draws(Column),
    /// This reply leads to a draw or better for the defender.
    Holds(Column),
    /// This reply outlasts the puzzle, and who wins in the end is not known.
    Escapes(Column),
    /// Nothing more was proven in time.
    Unproven,
}

impl Refutation {
    /// Whether the move is proven to give the win away.
    pub const fn loses_the_win(self) -> bool {
        matches!(self, Self::Loses(..) | Self::Draws(_) | Self::Holds(_))
    }

    /// The defender's move that shows the fault, if there is one.
    pub const fn reply(self) -> Option<Column> {
        match self {
            Self::Loses(reply, _)
            | Self::Draws(reply)
            | Self::Holds(reply)
            | Self::Escapes(reply) => Some(reply),
            Self::Slower(_) | Self::Unproven => None,
        }
    }
}

impl WrongMove {
    /// Finds the refutation within a few seconds, or sooner if `cancel` is raised.
    pub(in crate::coach) fn refute(&self, solver: &mut Solver, cancel: &Cancel) -> Refutation {
        let limits = |time| Limits::none().with_cancel(cancel).with_time(time);
        self.refute_within(solver, &limits(SCORE_TIME), &limits(REPLY_TIME))
    }

    /// As [`Self::refute`], with given limits for the score and for each reply.
    pub(super) fn refute_within(
        &self,
        solver: &mut Solver,
        for_score: &Limits,
        for_reply: &Limits,
    ) -> Refutation {
        let range = match solver.solve(&self.game, for_score) {
            Ok(score) => (score, score),
            Err(SolveError::Stopped(bounds)) => (bounds.lower(), bounds.upper()),
            Err(_) => return Refutation::Unproven,
        };
        let mut reply = |target| self.reply(solver, target, for_reply);
        self.explain(range, &mut reply)
            .or_else(|| reply(self.missed?.opposing_target()).map(Refutation::Escapes))
            .unwrap_or(Refutation::Unproven)
    }

    /// What follows from the range of the defender's score, given a way to find a `reply`.
    fn explain(
        &self,
        (lower, upper): (Score, Score),
        mut reply: impl FnMut(Score) -> Option<Column>,
    ) -> Option<Refutation> {
        let exact = lower == upper;
        Some(match lower.forecast(&self.game) {
            Forecast::Win(discs) => Refutation::Loses(reply(lower)?, exact.then_some(discs)),
            Forecast::Draw if exact => Refutation::Draws(reply(lower)?),
            Forecast::Draw => Refutation::Holds(reply(lower)?),
            Forecast::Loss(discs) if upper < Score::DRAW => {
                Refutation::Slower(exact.then_some(discs + 1))
            }
            Forecast::Loss(_) => return None,
        })
    }

    /// The most natural reply that is proven to get the defender at least `target`.
    fn reply(&self, solver: &mut Solver, target: Score, limits: &Limits) -> Option<Column> {
        let mut columns = tactics::natural_order(&self.game).into_iter();
        columns.find(|&column| {
            solver
                .move_reaches(&self.game, column, target, limits)
                .unwrap_or(false)
        })
    }
}
