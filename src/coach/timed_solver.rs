//! The coach's calls to the solver, under one deadline.

use std::time::{Duration, Instant};

use super::Assessment;
use super::tactics::{is_safe, natural_order};
use crate::engine::{Cancel, Limits, Score, SolveError, Solver};
use crate::rules::{Cell, Column, Game};

/// Borrows a solver for calls that share one deadline. Each gives `None` if not proven in time.
pub struct TimedSolver<'a> {
    solver: &'a mut Solver,
    cancel: &'a Cancel,
    /// `None` for a time too long to count.
    deadline: Option<Instant>,
}

/// A position's score, and every column that gets it, the most natural first.
pub struct Best {
    pub score: Score,
    pub columns: Vec<Column>,
}

impl<'a> TimedSolver<'a> {
    /// Starts the clock.
    pub fn new(solver: &'a mut Solver, time: Duration, cancel: &'a Cancel) -> Self {
        let deadline = Instant::now().checked_add(time);
        Self {
            solver,
            cancel,
            deadline,
        }
    }

    /// The flag that stops its searches.
    pub const fn cancel(&self) -> &'a Cancel {
        self.cancel
    }

    /// The time that is left.
    pub fn time_left(&self) -> Duration {
        let until = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.deadline.map_or(Duration::MAX, until)
    }

    /// The same solver for the next `time`, or until the deadline if that is sooner.
    pub fn limited_to(&mut self, time: Duration) -> TimedSolver<'_> {
        let time = time.min(self.time_left());
        TimedSolver::new(self.solver, time, self.cancel)
    }

    /// The assessment of an unfinished `game` for the side to move.
    pub fn assessment(&mut self, game: &Game) -> Option<Assessment> {
        match self.solver.solve(game, &self.limits()) {
            Ok(score) => Some(Assessment::Exact(score)),
            Err(SolveError::Stopped(bounds)) => Assessment::proven_by(bounds),
            Err(_) => None,
        }
    }

    /// As [`Self::assessment`], given a move that gets `score`. Most often one search shows it is best.
    pub fn assessment_given(&mut self, game: &Game, score: Score) -> Option<Assessment> {
        match self.reaches(game, Score(score.value() + 1)) {
            Some(false) => Some(Assessment::Exact(score)),
            _ => (self.assessment(game)).or((score > Score::DRAW).then_some(Assessment::Wins)),
        }
    }

    /// The columns whose outcome gets proven, each with its assessment for the side that plays it.
    pub fn columns(&mut self, game: &Game) -> Vec<(Column, Assessment)> {
        let all = self
            .solver
            .analyse(game, &self.limits())
            .unwrap_or_default();
        let proven = |(column, bounds)| Some((column, Assessment::proven_by(bounds)?));
        all.into_iter().filter_map(proven).collect()
    }

    /// The columns that get at least `score`, which are the best if it is the position's own.
    pub fn best(&mut self, game: &Game, score: Score) -> Option<Best> {
        let mut columns = Vec::new();
        for column in natural_order(game) {
            if self.column_reaches(game, column, score)? {
                columns.push(column);
            }
        }
        Some(Best { score, columns })
    }

    /// Both sides' best moves to the end of a game whose position has this `score`.
    pub fn line(&mut self, game: &Game, mut score: Score) -> Option<Vec<Column>> {
        let mut ahead = game.clone();
        while ahead.outcome().is_none() {
            ahead.play(self.first_best(&ahead, score)?).ok()?;
            score = -score;
        }
        Some(ahead.moves()[game.moves().len()..].to_vec())
    }

    /// The most natural column that gets `score`, which must be the position's own.
    fn first_best(&mut self, game: &Game, score: Score) -> Option<Column> {
        // A win that was open before the last move shows the pattern better than one on top of it.
        let is_on_top = |cell: &Cell| game.moves().last() == Some(&cell.column);
        if let Some(win) = game.winning_cells(game.turn()).min_by_key(is_on_top) {
            return Some(win.column);
        }
        let columns = natural_order(game);
        let (&last, others) = columns.split_last()?;
        for &column in others {
            if self.column_reaches(game, column, score)? {
                return Some(column);
            }
        }
        Some(last)
    }

    /// Whether `column` gets at least `score`, by one null-window search.
    pub fn column_reaches(&mut self, game: &Game, column: Column, score: Score) -> Option<bool> {
        let limits = self.limits();
        self.solver
            .column_reaches(game, column, score, &limits)
            .ok()
    }

    /// Whether one of `columns`, in their natural order, is proven to give away a `result` of a win or a draw.
    pub fn any_falls_short(&mut self, game: &Game, columns: &[Column], result: Score) -> bool {
        let falls_short =
            |&column: &Column| self.column_reaches(game, column, result) == Some(false);
        // The edge columns go first, as the likeliest to lose.
        columns.iter().any(|&column| !is_safe(game, column))
            || columns.iter().rev().any(falls_short)
    }

    /// Whether the side to move gets at least `target`.
    pub fn reaches(&mut self, game: &Game, target: Score) -> Option<bool> {
        self.solver.reaches(game, target, &self.limits()).ok()
    }

    /// The limits for a call that starts now.
    fn limits(&self) -> Limits {
        let limits = Limits::none().with_cancel(self.cancel);
        self.deadline
            .map_or(limits.clone(), |_| limits.with_time(self.time_left()))
    }
}
