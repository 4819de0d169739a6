//! The coach's calls to the solver, under one deadline.

use std::time::{Duration, Instant};

use super::Assessment;
use super::tactics::{is_safe, natural_moves};
use crate::engine::{Cancel, Limits, Score, SolveError, Solver};
use crate::rules::{Cell, Column, Game, Move};

/// Borrows a solver for calls that share one deadline. Each gives `None` if not proven in time.
pub struct TimedSolver<'a> {
    solver: &'a mut Solver,
    cancel: &'a Cancel,
    /// `None` for a time too long to count.
    deadline: Option<Instant>,
}

/// A position's score, and every move that gets it, the most natural first.
pub struct Best {
    pub score: Score,
    pub moves: Vec<Move>,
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

    /// The moves whose outcome gets proven, each with its assessment for the side that plays it.
    pub fn moves(&mut self, game: &Game) -> Vec<(Move, Assessment)> {
        let all = self
            .solver
            .analyse(game, &self.limits())
            .unwrap_or_default();
        let proven = |(column, bounds)| Some((Move::Drop(column), Assessment::proven_by(bounds)?));
        all.into_iter().filter_map(proven).collect()
    }

    /// The moves that get at least `score`, which are the best if it is the position's own.
    pub fn best(&mut self, game: &Game, score: Score) -> Option<Best> {
        let mut moves = Vec::new();
        for played in natural_moves(game) {
            if self.move_reaches(game, played, score)? {
                moves.push(played);
            }
        }
        Some(Best { score, moves })
    }

    /// Both sides' best moves to the end of a game whose position has this `score`.
    pub fn line(&mut self, game: &Game, mut score: Score) -> Option<Vec<Move>> {
        let mut ahead = game.clone();
        while ahead.outcome().is_none() {
            ahead.make(self.first_best(&ahead, score)?).ok()?;
            score = -score;
        }
        Some(ahead.history()[game.ply()..].to_vec())
    }

    /// The most natural move that gets `score`, which must be the position's own.
    fn first_best(&mut self, game: &Game, score: Score) -> Option<Move> {
        // A win that was open before the last move shows the pattern better than one on top of it.
        let is_on_top = |cell: &Cell| game.history().last() == Some(&Move::Drop(cell.column));
        if let Some(win) = game.winning_cells(game.turn()).min_by_key(is_on_top) {
            return Some(Move::Drop(win.column));
        }
        let moves = natural_moves(game);
        let (&last, others) = moves.split_last()?;
        for &played in others {
            if self.move_reaches(game, played, score)? {
                return Some(played);
            }
        }
        Some(last)
    }

    /// Whether a drop in `column` gets at least `score`.
    pub fn column_reaches(&mut self, game: &Game, column: Column, score: Score) -> Option<bool> {
        self.move_reaches(game, Move::Drop(column), score)
    }

    /// Whether `played` gets at least `score`, by one null-window search.
    pub fn move_reaches(&mut self, game: &Game, played: Move, score: Score) -> Option<bool> {
        let limits = self.limits();
        self.solver
            .column_reaches(game, played.column()?, score, &limits)
            .ok()
    }

    /// Whether one of `moves`, in their natural order, is proven to give away a `result` of a win or a draw.
    pub fn any_falls_short(&mut self, game: &Game, moves: &[Move], result: Score) -> bool {
        let columns = || moves.iter().filter_map(|played| played.column());
        let falls_short = |column| self.column_reaches(game, column, result) == Some(false);
        // The edge columns go first, as the likeliest to lose.
        columns().any(|column| !is_safe(game, column)) || columns().rev().any(falls_short)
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
