//! The coach's calls to the solver, under one deadline.

use std::time::{Duration, Instant};

use super::Assessment;
use super::tactics::{is_safe, natural_moves};
use crate::engine::{Cancel, Limits, Score, SolveError, Solver};
use crate::rules::{Cell, Game, Move};

/// The most moves of a drawn line that pops may keep going.
const DRAWN_MOVES: usize = 43;

/// Borrows a solver for calls that share one deadline. Each gives `None` if not proven in time.
pub struct TimedSolver<'a> {
    solver: &'a mut Solver,
    /// The flag that stops its searches.
    pub cancel: &'a Cancel,
    /// `None` for a time too long to count.
    deadline: Option<Instant>,
    /// The nodes that its calls may still search, where they are counted.
    pub nodes: Option<u64>,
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
    /// Starts the clock.
    pub fn new(solver: &'a mut Solver, time: Duration, cancel: &'a Cancel) -> Self {
        let deadline = Instant::now().checked_add(time);
        Self {
            solver,
            cancel,
            deadline,
            nodes: None,
        }
    }

    /// The time that is left.
    pub fn time_left(&self) -> Duration {
        let until = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.deadline.map_or(Duration::MAX, until)
    }

    /// This solver for the next `time`, or until the deadline if that is sooner.
    pub fn limited_to(&mut self, time: Duration) -> TimedSolver<'_> {
        let time = time.min(self.time_left());
        TimedSolver::new(self.solver, time, self.cancel)
    }

    /// The assessment of `game` for the side to move.
    pub fn assessment(&mut self, game: &Game) -> Option<Assessment> {
        if let Some(score) = Score::of_finished(game) {
            return Some(Assessment::Exact(score));
        }
        match self.call(game, |solver, limits| Some(solver.solve(game, limits)))? {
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
        let all = self.call(game, |solver, limits| solver.analyse(game, limits).ok());
        let proven = |(played, bounds)| Some((played, Assessment::proven_by(bounds)?));
        all.into_iter().flatten().filter_map(proven).collect()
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
    /// A drawn line with pops, which may go on to the game's limit, stops after `DRAWN_MOVES`.
    pub fn line(&mut self, game: &Game, mut score: Score) -> Option<Vec<Move>> {
        let mut ahead = game.clone();
        let is_cut = game.shape().has_pops() && score == Score::DRAW;
        while ahead.outcome().is_none() && !(is_cut && ahead.ply() == game.ply() + DRAWN_MOVES) {
            ahead.play(self.first_best(&ahead, score)?).ok()?;
            score = -score;
        }
        Some(ahead.moves()[game.ply()..].to_vec())
    }

    /// The most natural move that gets `score`, which must be the position's own.
    pub fn first_best(&mut self, game: &Game, score: Score) -> Option<Move> {
        // A win that was open before the last move shows the pattern better than one on top of it.
        let is_on_top = |cell: &Cell| game.moves().last() == Some(&Move::Drop(cell.column));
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

    /// Whether the side to move gets at least `target`.
    pub fn reaches(&mut self, game: &Game, target: Score) -> Option<bool> {
        self.call(game, |it, limits| it.reaches(game, target, limits).ok())
    }

    /// Whether `played` gets at least `target`, which takes less work than finding its own score.
    pub fn move_reaches(&mut self, game: &Game, played: Move, target: Score) -> Option<bool> {
        self.call(game, |solver, limits| {
            solver.move_reaches(game, played, target, limits).ok()
        })
    }

    /// Whether one of `moves`, in their natural order, is proven to give away a `result` of a win or a draw.
    pub fn any_falls_short(&mut self, game: &Game, moves: &[Move], result: Score) -> bool {
        // The edge columns go first, as the likeliest to lose.
        let edges_first = Vec::from_iter(moves.iter().rev().copied());
        let search = |solver: &mut Solver, limits: &Limits| {
            solver.all_reach(game, &edges_first, result, limits).ok()
        };
        moves.iter().any(|&it| !is_safe(game, it)) || self.call(game, search) == Some(false)
    }

    /// Asks the solver about `game` within what is left, and counts the nodes and the setting up of the board.
    fn call<T>(
        &mut self,
        game: &Game,
        ask: impl FnOnce(&mut Solver, &Limits) -> Option<T>,
    ) -> Option<T> {
        // With pops, each call first goes through the whole game to find its repetitions.
        let is_late = game.shape().has_pops() && self.time_left().is_zero();
        (!is_late && self.nodes != Some(0)).then_some(())?;
        let limits = Limits::none().with_cancel(self.cancel);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        let time = self.deadline.map(|_| self.time_left());
        let limits = time.into_iter().fold(limits, Limits::with_time);
        let answer = ask(self.solver, &limits);
        let spent = self.solver.nodes() + game.shape().cells() as u64 / 16;
        self.nodes = self.nodes.map(|left| left.saturating_sub(spent));
        answer
    }
}
