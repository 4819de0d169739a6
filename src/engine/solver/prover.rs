//! The [`Prover`] trait, and the loop that calls a prover until a score is narrow enough.

use std::cell::OnceCell;

use super::progress::Progress;
use super::score::Bounds;
use super::target::{self, Goal, LEAST_WIN};
use crate::engine::limits::{Budget, Stopped};
use crate::rules::{Column, Game, MoveError};

/// The nodes that each column gets in the first round of an analysis with limits.
const FIRST_QUOTA: u64 = 1 << 14;

/// A null-window search: decides on which side of a target a score lies, for games of one shape.
///
/// A prover keeps what it has proved from one call to the next.
pub trait Prover: Send {
    /// A bound on the score of an unfinished game, for the side to move.
    ///
    /// A result of `target` or more is a lower bound, and a smaller one is an upper bound.
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        threads: usize,
        budget: &Budget,
    ) -> Result<i32, Stopped>;
}

/// A position, and the bounds proven on its score so far.
pub struct Query {
    game: Game,
    bounds: Bounds,
    /// The answer is for the side that has just moved.
    for_mover: bool,
    /// The model's estimate of the best first target, once it has been asked for.
    likely: OnceCell<i32>,
}

impl Query {
    /// The score of `game` for the side to move.
    pub fn position(game: &Game) -> Self {
        Self {
            game: game.clone(),
            bounds: Bounds::of(game),
            for_mover: false,
            likely: OnceCell::new(),
        }
    }

    /// The score of `column` for the side that plays it.
    pub fn column(game: &Game, column: Column) -> Result<Self, MoveError> {
        let game = game.after(column)?;
        Ok(Self {
            bounds: Bounds::of(&game),
            game,
            for_mover: true,
            likely: OnceCell::new(),
        })
    }

    /// What is proven so far, for the side that asked.
    pub fn answer(&self) -> Bounds {
        if self.for_mover {
            -self.bounds
        } else {
            self.bounds
        }
    }

    /// The next target on the way to `goal`. A `limited` search starts at a draw and not at the
    /// likely score, so that who wins is proven first.
    fn target(&self, goal: Goal, limited: bool) -> Option<i32> {
        goal.target(self.bounds, &self.game, || match limited {
            true => LEAST_WIN,
            false => *self
                .likely
                .get_or_init(|| target::likely_target(&self.game)),
        })
    }
}

/// Runs a prover for one call to the solver.
pub struct Driver<'a> {
    pub prover: &'a mut dyn Prover,
    pub threads: usize,
    pub budget: Budget<'a>,
    /// Whether the call has a limit on time or nodes.
    pub limited: bool,
    pub progress: &'a Progress,
}

impl Driver<'_> {
    /// Searches until `goal` is met or a limit is reached, and gives what was proven.
    pub fn narrow(&mut self, query: &mut Query, goal: Goal) -> Bounds {
        self.narrow_within(query, goal, u64::MAX);
        query.answer()
    }

    /// Gives each query a growing quota of nodes in turn, so that a hard one cannot starve the rest.
    pub fn narrow_all(&mut self, queries: &mut [Query], goal: Goal) {
        let limited = self.limited;
        let mut quota = if limited { FIRST_QUOTA } else { u64::MAX };
        let open = |query: &Query| query.target(goal, limited).is_some();
        while queries.iter().any(open) && self.budget.spend(0).is_ok() {
            for query in queries.iter_mut().filter(|query| open(query)) {
                self.narrow_within(query, goal, quota);
            }
            quota = quota.saturating_mul(4);
        }
    }

    /// Like `narrow`, but for at most about `quota` more nodes.
    fn narrow_within(&mut self, query: &mut Query, goal: Goal, quota: u64) {
        let budget = self.budget.for_nodes(quota);
        self.progress.publish(Some(query.answer()));
        while let Some(target) = query.target(goal, self.limited)
            && budget.spend(0).is_ok()
            && let Ok(answer) = (self.prover).test(&query.game, target, self.threads, &budget)
        {
            query.bounds.update(target, answer);
            self.progress.publish(Some(query.answer()));
        }
    }
}
