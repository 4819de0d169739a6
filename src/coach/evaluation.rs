//! An assessment of each column of a position, refined in rounds.

use std::cmp::Reverse;
use std::time::Duration;

use super::assessment::estimates;
use super::timed_solver::TimedSolver;
use super::{Assessment, Comment};
use crate::engine::{Cancel, Solver};
use crate::rules::{Column, Game};

/// The solver's time in the first round. Each later round gets twice as much.
const FIRST_ROUND: Duration = Duration::from_millis(20);
/// The work that goes into a position's estimates.
const WORK: usize = 20_000_000;
/// How many rounds may follow a finished evaluation. The solver has 2 s in the first, and twice as long in each later one.
const DEEPER_ROUNDS: u32 = 10;
/// The estimates' work doubles in this many of those rounds.
const DEEPER_ESTIMATES: u32 = 7;

/// The columns of one position, each with its assessment for the side that would play it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Of two columns with equal assessments, the one with the better estimate comes first.
    columns: Vec<(Column, Assessment)>,
    finished: bool,
    /// How many rounds have followed since it was finished.
    deeper_rounds: u32,
}

impl Evaluation {
    /// Assesses every column, and calls `on_round` after each round. `None` if cancelled.
    pub(super) fn find(
        mut solver: TimedSolver,
        game: &Game,
        mut on_round: impl FnMut(&Self),
    ) -> Option<Self> {
        let (mut evaluation, mut round) = (Self::default(), FIRST_ROUND);
        while !evaluation.finished {
            evaluation.add_proofs(solver.limited_to(round).columns(game));
            let exact = evaluation.is_exact(game);
            if round == FIRST_ROUND && !exact {
                evaluation.estimate(game, solver.cancel())?;
            }
            (!solver.cancel().is_cancelled()).then_some(())?;
            // A solver that was refused its memory returns at once, and so never uses up the time.
            evaluation.finished = exact || round > solver.time_left().saturating_mul(8);
            on_round(&evaluation);
            round *= 2;
        }
        Some(evaluation)
    }

    /// Whether a further round may find out more about `game`.
    pub(super) fn can_deepen(&self, game: &Game) -> bool {
        self.finished && self.deeper_rounds < DEEPER_ROUNDS && !self.is_exact(game)
    }

    /// The same after a further round; `None` if cancelled.
    pub(super) fn deepened(
        &self,
        solver: &mut Solver,
        game: &Game,
        cancel: &Cancel,
    ) -> Option<Self> {
        let mut next = self.clone();
        next.deeper_rounds += 1;
        let time = Duration::from_secs(1 << next.deeper_rounds);
        next.add_proofs(TimedSolver::new(solver, time, cancel).columns(game));
        if next.deeper_rounds <= DEEPER_ESTIMATES
            && next.columns.iter().any(|it| it.1.is_estimate())
        {
            next.estimate(game, cancel)?;
        }
        (!cancel.is_cancelled()).then_some(next)
    }

    /// The assessment of `column`; `None` if it is full, or nothing is known of it yet.
    pub fn of(&self, column: Column) -> Option<Assessment> {
        let found = self.columns.iter().find(|known| known.0 == column);
        found.map(|known| known.1)
    }

    /// The assessment of `column` in `game` as a sentence, once it is known.
    pub fn sentence(&self, game: &Game, column: Column) -> Option<String> {
        Some(Comment::new(game, column, self.of(column)?, None).to_string())
    }

    /// Whether no more will be found out.
    pub const fn is_finished(&self) -> bool {
        self.finished
    }

    /// The column with the best assessment.
    pub(super) fn best(&self) -> Option<(Column, Assessment)> {
        let columns = self.columns.iter().copied();
        columns.min_by_key(|(_, assessment)| Reverse(assessment.rank()))
    }

    /// Adds proven assessments. An exact score is never replaced.
    pub(super) fn add_proofs(&mut self, proofs: Vec<(Column, Assessment)>) {
        for (column, assessment) in proofs {
            match self.columns.iter_mut().find(|known| known.0 == column) {
                Some((_, Assessment::Exact(_))) => {}
                Some(known) => known.1 = assessment,
                None => self.columns.push((column, assessment)),
            }
        }
    }

    /// Gives an estimate to each column that has no proof; `None` if cancelled.
    pub(super) fn estimate(&mut self, game: &Game, cancel: &Cancel) -> Option<()> {
        let fresh = estimates(game, WORK << self.deeper_rounds, cancel)?;
        let mut proofs = std::mem::replace(&mut self.columns, fresh);
        proofs.retain(|known| !known.1.is_estimate());
        self.add_proofs(proofs);
        Some(())
    }

    /// Whether every legal column of `game` has its exact score.
    pub(super) fn is_exact(&self, game: &Game) -> bool {
        (game.legal_moves()).all(|column| self.of(column).and_then(Assessment::score).is_some())
    }
}
