//! What each column of a position is worth, found a little at a time.

use std::cmp::Reverse;
use std::time::Duration;

use super::assessment::estimates;
use super::{Assessment, Coach, Comment};
use crate::engine::Cancel;
use crate::rules::{Column, Game};

/// The solver's time in the first round. Each later round gets twice as much.
const FIRST_ROUND: Duration = Duration::from_millis(20);
/// The work that goes into a position's estimates.
const WORK: usize = 20_000_000;

/// The columns of one position, each with its worth to the side that would play it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Of two columns that are worth the same, the one that looked better comes first.
    columns: Vec<(Column, Assessment)>,
    finished: bool,
}

impl Evaluation {
    /// What `column` is worth; `None` if it is full, or nothing is known of it yet.
    pub fn of(&self, column: Column) -> Option<Assessment> {
        let found = self.columns.iter().find(|known| known.0 == column);
        found.map(|known| known.1)
    }

    /// The worth of `column` in `game` as a sentence, once it is known.
    pub fn sentence(&self, game: &Game, column: Column) -> Option<String> {
        Some(Comment::new(game, column, self.of(column)?, None).to_string())
    }

    /// Whether no more will be found out.
    pub const fn is_finished(&self) -> bool {
        self.finished
    }

    /// The column that is worth most.
    pub(super) fn best(&self) -> Option<(Column, Assessment)> {
        let columns = self.columns.iter().copied();
        columns.min_by_key(|(_, assessment)| Reverse(assessment.rank()))
    }

    /// Takes in proofs. An exact score is never given up for less.
    pub(super) fn learn(&mut self, proofs: Vec<(Column, Assessment)>) {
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
        let proofs = std::mem::replace(&mut self.columns, estimates(game, WORK, cancel)?);
        self.learn(proofs);
        Some(())
    }

    /// Whether every legal column of `game` has its exact score.
    fn is_exact(&self, game: &Game) -> bool {
        (game.legal_moves()).all(|column| self.of(column).and_then(Assessment::score).is_some())
    }
}

impl Coach {
    /// Rates every column, and shows `so_far` each round. `None` if `cancel` was raised.
    pub fn evaluate(
        &mut self,
        game: &Game,
        cancel: &Cancel,
        mut so_far: impl FnMut(&Evaluation),
    ) -> Option<Evaluation> {
        let mut probe = self.probe(self.patience(game.shape()), cancel);
        let (mut evaluation, mut round) = (Evaluation::default(), FIRST_ROUND);
        while !evaluation.finished {
            evaluation.learn(probe.part(round).columns(game));
            let exact = evaluation.is_exact(game);
            if round == FIRST_ROUND && !exact {
                evaluation.estimate(game, cancel)?;
            }
            (!cancel.is_cancelled()).then_some(())?;
            // A solver that was refused its memory returns at once, and so never uses up the time.
            evaluation.finished = exact || round > probe.left().saturating_mul(8);
            so_far(&evaluation);
            round *= 2;
        }
        Some(evaluation)
    }
}
