//! The exact solver of Pop Out.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bits::with_bits;
use super::prover::{self, Goal, Prover, prover};
use super::value::{Bounds, Value};
use crate::engine::limits::Limits;
use crate::engine::solver::SolveError;
use crate::engine::solver::memory::Memory;
use crate::rules::{Game, Move, Shape};

/// Proves values on any board, on one thread. Keep one for many positions, so that it can reuse its tables.
///
/// Every answer takes the game's repetitions and its limit into account. A draw on a large board
/// may never be proven, so give each call a limit. A finished game has no moves and no value.
#[derive(Default)]
pub(crate) struct Solver {
    memory: Memory,
    nodes: AtomicU64,
    /// The prover for the latest shape, which owns the tables.
    prover: Option<(Shape, Box<dyn Prover>)>,
}

impl Solver {
    /// A solver with 256 MiB. It has allocated no memory yet.
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Starts empty tables that may grow to this size. Draws on 5×4 need 64 MiB.
    #[must_use]
    pub(crate) fn with_memory(mut self, memory: Memory) -> Self {
        (self.memory, self.prover) = (memory, None);
        self
    }

    /// Reserves the table for `shape` now. Without memory, the other calls prove only what ends the game.
    pub(crate) fn prepare(&mut self, shape: Shape) -> Result<(), SolveError> {
        // The old tables go first, so that two sets are never held at once.
        self.prover.take_if(|(held, _)| *held != shape);
        if self.prover.is_none() {
            let memory = self.memory;
            let made = with_bits!(shape, prover(shape, memory.bytes));
            self.prover = Some((
                shape,
                made.map_err(|cause| SolveError::Memory { memory, cause })?,
            ));
        }
        Ok(())
    }

    /// The value for the side to move, if it is proven within `limits`.
    pub(crate) fn solve(&mut self, game: &Game, limits: &Limits) -> Option<Value> {
        self.best(game, limits).map(|(_, value)| value)
    }

    /// A best move and its value, if they are proven within `limits`. Of equals, it is the most central drop.
    pub(crate) fn best(&mut self, game: &Game, limits: &Limits) -> Option<(Move, Value)> {
        let mut moves: Vec<Move> = game.each_move().collect();
        let last = game.shape().columns() - 1;
        let off_centre = |it: &Move| it.column().map(|column| last.abs_diff(2 * column.index()));
        moves.sort_by_key(|it| (!matches!(it, Move::Drop(_)), off_centre(it)));
        let bounds = self.narrow(game, &moves, Goal::Value, limits);
        let value = Bounds::of_best(&bounds)?;
        let (played, _) = bounds.into_iter().find(|(_, it)| it.lower == value)?;
        Some((played, value))
    }

    /// The value of each legal move for its player, where proven: the drops, the pops, then the tie.
    pub(crate) fn analyse(&mut self, game: &Game, limits: &Limits) -> Vec<(Move, Option<Value>)> {
        let bounds = self.bounds(game, limits).into_iter();
        bounds.map(|(played, it)| (played, it.exact())).collect()
    }

    /// Like [`analyse`](Self::analyse), but it also tells how far an unproven move was searched.
    pub(crate) fn bounds(&mut self, game: &Game, limits: &Limits) -> Vec<(Move, Bounds)> {
        self.narrow(game, &Vec::from_iter(game.each_move()), Goal::Each, limits)
    }

    /// Whether one of the legal `moves` gets at least `target`, if that is settled within `limits`.
    pub(crate) fn any_reaches(
        &mut self,
        game: &Game,
        moves: &[Move],
        target: Value,
        limits: &Limits,
    ) -> Option<bool> {
        let bounds = self.narrow(game, moves, Goal::AnyReaches(target), limits);
        let is_sure = bounds.iter().any(|(_, it)| it.lower >= target);
        let is_possible = bounds.iter().any(|(_, it)| it.upper >= target);
        (is_sure == is_possible).then_some(is_sure)
    }

    /// Whether one of the legal `moves` is proven, within `limits`, to get less than `target`.
    pub(crate) fn any_falls_short(
        &mut self,
        game: &Game,
        moves: &[Move],
        target: Value,
        limits: &Limits,
    ) -> bool {
        let bounds = self.narrow(game, moves, Goal::AllReach(target), limits);
        bounds.iter().any(|(_, it)| it.upper < target)
    }

    /// The positions that the latest call searched.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// What is proven of the legal `moves`, which are tried in this order, once `goal` or a limit is met.
    pub(super) fn narrow(
        &mut self,
        game: &Game,
        moves: &[Move],
        goal: Goal,
        limits: &Limits,
    ) -> Vec<(Move, Bounds)> {
        let is_ready = !moves.is_empty() && self.prepare(game.shape()).is_ok();
        self.nodes.store(0, Ordering::Relaxed);
        let bounds = match self.prover.as_mut().filter(|_| is_ready) {
            Some((_, prover)) => prover.narrow(game, moves, goal, limits.start(&self.nodes)),
            None => prover::first_bounds(game, moves),
        };
        moves.iter().copied().zip(bounds).collect()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
