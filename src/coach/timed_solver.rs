//! The coach's calls to the solver, under one deadline.

use std::time::{Duration, Instant};

use super::Assessment;
use super::pop_out::{scale, win};
use super::tactics::{is_safe, natural_moves};
use crate::engine::{Cancel, Limits, Score, SolveError, Solver, pop_out};
use crate::rules::{Cell, Column, Game, Move};

/// The most moves of a drawn line of Pop Out.
const DRAWN_MOVES: usize = 43;

/// Borrows a solver for calls that share one deadline. Each gives `None` if not proven in time.
pub struct TimedSolver<'a> {
    solver: AnySolver<'a>,
    cancel: &'a Cancel,
    /// `None` for a time too long to count.
    deadline: Option<Instant>,
    /// The nodes that tests of a score may still search, where they are counted.
    nodes: Option<u64>,
}

/// The solver for one set of rules. It is only ever given games under those rules.
enum AnySolver<'a> {
    Standard(&'a mut Solver),
    PopOut(&'a mut pop_out::Solver),
}

/// A position's score, and every move that gets it, the most natural first.
pub struct Best {
    pub score: Score,
    pub moves: Vec<Move>,
}

impl Best {
    /// What this proves of a legal move: its score if it is among them, and else perhaps a loss.
    pub fn assessment(&self, played: Move) -> Option<Assessment> {
        match self.moves.contains(&played) {
            true => Some(Assessment::Exact(self.score)),
            false => (self.score <= Score::DRAW).then_some(Assessment::Loses),
        }
    }
}

impl<'a> TimedSolver<'a> {
    /// Starts the clock, for games under the standard rules.
    pub fn new(solver: &'a mut Solver, time: Duration, cancel: &'a Cancel) -> Self {
        Self::start(AnySolver::Standard(solver), time, cancel)
    }

    /// Starts the clock, for games of Pop Out.
    pub fn for_pop_out(
        solver: &'a mut pop_out::Solver,
        time: Duration,
        cancel: &'a Cancel,
    ) -> Self {
        Self::start(AnySolver::PopOut(solver), time, cancel)
    }

    /// Starts the clock.
    fn start(solver: AnySolver<'a>, time: Duration, cancel: &'a Cancel) -> Self {
        let deadline = Instant::now().checked_add(time);
        Self {
            solver,
            cancel,
            deadline,
            nodes: None,
        }
    }

    /// The same, where tests of a score under the standard rules share so many `nodes`.
    pub const fn with_nodes(self, nodes: Option<u64>) -> Self {
        Self { nodes, ..self }
    }

    /// How many of those nodes are left.
    pub const fn nodes_left(&self) -> Option<u64> {
        self.nodes
    }

    /// Counts the nodes of the last call, and the setting up of its board.
    fn count_nodes(&mut self, game: &Game) {
        if let (AnySolver::Standard(solver), Some(left)) = (&self.solver, &mut self.nodes) {
            *left = left.saturating_sub(solver.nodes() + game.shape().cells() as u64 / 16);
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
        let solver = match &mut self.solver {
            AnySolver::Standard(solver) => AnySolver::Standard(solver),
            AnySolver::PopOut(solver) => AnySolver::PopOut(solver),
        };
        TimedSolver::start(solver, time, self.cancel)
    }

    /// The assessment of an unfinished `game` for the side to move.
    pub fn assessment(&mut self, game: &Game) -> Option<Assessment> {
        match self.call()? {
            (limits, AnySolver::Standard(solver)) => match solver.solve(game, &limits) {
                Ok(score) => Some(Assessment::Exact(score)),
                Err(SolveError::Stopped(bounds)) => Assessment::proven_by(bounds),
                Err(_) => None,
            },
            (limits, AnySolver::PopOut(solver)) => Some(exact(solver.solve(game, &limits)?, game)),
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
        let Some(call) = self.call() else {
            return Vec::new();
        };
        match call {
            (limits, AnySolver::Standard(solver)) => {
                let all = solver.analyse(game, &limits).unwrap_or_default();
                let proven =
                    |(column, bounds)| Some((Move::Drop(column), Assessment::proven_by(bounds)?));
                all.into_iter().filter_map(proven).collect()
            }
            (limits, AnySolver::PopOut(solver)) => {
                let all = solver.analyse(game, &limits).into_iter();
                all.filter_map(|(played, value)| Some((played, exact(value?, game))))
                    .collect()
            }
        }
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
    ///
    /// A drawn line of Pop Out, which may go on to the game's limit, stops after `DRAWN_MOVES`.
    pub fn line(&mut self, game: &Game, mut score: Score) -> Option<Vec<Move>> {
        let mut ahead = game.clone();
        let is_cut = game.shape().is_pop_out() && score == Score::DRAW;
        while ahead.outcome().is_none() && !(is_cut && ahead.ply() == game.ply() + DRAWN_MOVES) {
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

    /// Whether `played` gets at least `score`, which takes less work than finding its own.
    pub fn move_reaches(&mut self, game: &Game, played: Move, score: Score) -> Option<bool> {
        let reaches = match self.call()? {
            (limits, AnySolver::Standard(solver)) => solver
                .column_reaches(game, played.column()?, score, &limits)
                .ok(),
            (limits, AnySolver::PopOut(solver)) => {
                solver.any_reaches(game, &[played], scale::value(score, game.ply()), &limits)
            }
        };
        self.count_nodes(game);
        reaches
    }

    /// Whether one of `moves`, in their natural order, is proven to give away a `result` of a win or a draw.
    pub fn any_falls_short(&mut self, game: &Game, moves: &[Move], result: Score) -> bool {
        if game.shape().is_pop_out() && moves.iter().any(|&it| !win::is_safe(game, it)) {
            return true;
        }
        match self.call() {
            Some((limits, AnySolver::PopOut(solver))) => {
                solver.any_falls_short(game, moves, scale::value(result, game.ply()), &limits)
            }
            Some(_) => self.any_drop_falls_short(game, moves, result),
            None => false,
        }
    }

    /// The same under the standard rules.
    fn any_drop_falls_short(&mut self, game: &Game, moves: &[Move], result: Score) -> bool {
        let columns = || moves.iter().filter_map(|played| played.column());
        let falls_short = |column| self.column_reaches(game, column, result) == Some(false);
        // The edge columns go first, as the likeliest to lose.
        columns().any(|column| !is_safe(game, column)) || columns().rev().any(falls_short)
    }

    /// Whether the side to move gets at least `target`.
    pub fn reaches(&mut self, game: &Game, target: Score) -> Option<bool> {
        let reaches = match self.call()? {
            (limits, AnySolver::Standard(solver)) => solver.reaches(game, target, &limits).ok(),
            (limits, AnySolver::PopOut(solver)) => {
                let target = scale::value(target, game.ply());
                solver.any_reaches(game, &natural_moves(game), target, &limits)
            }
        };
        self.count_nodes(game);
        reaches
    }

    /// The limits and the solver for a call that starts now.
    ///
    /// `None` in Pop Out once the time is up, since each call there first goes through the whole game.
    fn call(&mut self) -> Option<(Limits, &mut AnySolver<'a>)> {
        let is_late = matches!(self.solver, AnySolver::PopOut(_)) && self.time_left().is_zero();
        (!is_late && self.nodes != Some(0)).then_some((self.limits(), &mut self.solver))
    }

    /// The limits for a call that starts now.
    fn limits(&self) -> Limits {
        let limits = Limits::none().with_cancel(self.cancel);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        self.deadline
            .map_or(limits.clone(), |_| limits.with_time(self.time_left()))
    }
}

/// The assessment of a position of Pop Out, or of a move there, that is proven to have this `value`.
fn exact(value: pop_out::Value, game: &Game) -> Assessment {
    Assessment::Exact(scale::score(value, game.ply()))
}
