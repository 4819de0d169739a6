//! The line that `solve` prints for a position.

use std::time::{Duration, Instant};

use crate::engine::{Bounds, Limits, SolveError, Solver};
use crate::notation;
use crate::plain::progress::metered;
use crate::rules::Game;

/// Stands for a score that was not proven in time.
const UNKNOWN: &str = "?";
/// Stands for the score of a full column.
const FULL: &str = "x";

/// What to find out about each position.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Only who wins, and not how soon.
    pub weak: bool,
    /// A score for each column, in place of the position's own.
    pub analyse: bool,
    /// The nodes and the microseconds too.
    pub stats: bool,
    /// When to give up.
    pub time: Option<Duration>,
}

impl Query {
    /// The line of output for one position.
    pub fn answer(&self, solver: &mut Solver, game: &Game) -> anyhow::Result<String> {
        let limits = (self.time).map_or_else(Limits::none, |time| Limits::none().with_time(time));
        let start = Instant::now();
        let scores = metered(&solver.progress(), || {
            if self.analyse {
                self.column_scores(solver, game, &limits)
            } else {
                self.score(solver, game, &limits)
            }
        })?;
        let mut line = format!("{} {scores}", notation::format(game));
        if self.stats {
            line += &format!(" {} {}", solver.nodes(), start.elapsed().as_micros());
        }
        Ok(line)
    }

    /// The position's own score.
    fn score(&self, solver: &mut Solver, game: &Game, limits: &Limits) -> anyhow::Result<String> {
        let found = if self.weak {
            solver.solve_weak(game, limits).map(|sign| sign as i32)
        } else {
            solver.solve(game, limits).map(|score| score.value())
        };
        match found {
            Err(SolveError::Stopped(_)) => Ok(UNKNOWN.to_owned()),
            found => Ok(found?.to_string()),
        }
    }

    /// A score for every column of the board, from left to right.
    fn column_scores(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> anyhow::Result<String> {
        let columns = if self.weak {
            solver.analyse_weak(game, limits)?
        } else {
            solver.analyse(game, limits)?
        };
        let mut scores = vec![FULL.to_owned(); game.shape().columns()];
        for (column, bounds) in columns {
            let proven = self.proven(bounds);
            scores[column.index()] = proven.map_or_else(|| UNKNOWN.to_owned(), |n| n.to_string());
        }
        Ok(scores.join(" "))
    }

    /// The number to print for a column, if its bounds are close enough to give one.
    fn proven(&self, bounds: Bounds) -> Option<i32> {
        if self.weak {
            bounds.sign().map(|sign| sign as i32)
        } else {
            bounds.exact().map(|score| score.value())
        }
    }
}
