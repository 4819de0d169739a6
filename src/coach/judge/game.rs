//! Judges one side's moves in a game, from the last to the first, so that each search helps the next.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{Judge, Mistake, Tally};
use crate::coach::timed_solver::TimedSolver;
use crate::engine::{Cancel, Memory, Solver};
use crate::rules::{Disc, Game, Shape};

/// The size of the solver's table, which is held beside the computer's and the coach's.
const TABLE_MIB: usize = 64;
/// The solver's work for a game on any board but the standard one, where all is proven.
const GAME_WORK: u64 = 12_000_000;
/// The share of a game's work that one move may take.
const MOVE_SHARE: u64 = 10;

/// All that was proven of one side's moves in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scorecard {
    pub tally: Tally,
    /// The moves that gave away a win or a draw. The last in the game comes first.
    pub mistakes: Vec<Mistake>,
}

/// Judges games on one thread by a fixed amount of work, so that each gets the same scorecard on any machine.
#[derive(Debug)]
pub struct GameJudge {
    solver: Solver,
    /// The solver's work for a game on any board but the standard one, in nodes of a small board.
    game_work: u64,
}

impl Default for GameJudge {
    fn default() -> Self {
        Self::with_game_work(GAME_WORK)
    }
}

impl GameJudge {
    /// A judge that gives a game this much `work` on any board but the standard one.
    pub fn with_game_work(work: u64) -> Self {
        let memory = Memory::from_mib(TABLE_MIB).unwrap_or_default();
        Self {
            solver: Solver::on_threads(NonZeroUsize::MIN).with_memory(memory),
            game_work: work,
        }
    }

    /// Judges the moves of `side` after the first `given`; `None` if cancelled.
    pub fn judge(
        &mut self,
        game: &Game,
        given: usize,
        side: Disc,
        cancel: &Cancel,
    ) -> Option<Scorecard> {
        let nodes = self.start(game.shape());
        let (mut position, mut card, mut left) = (game.clone(), Scorecard::default(), nodes);
        while position.ply() > given && left != Some(0) && !cancel.is_cancelled() {
            let played = position.undo()?;
            if position.turn() == side {
                let share = nodes.map(|all| all.div_ceil(MOVE_SHARE)).min(left);
                let mut solver = TimedSolver::new(&mut self.solver, Duration::MAX, cancel);
                solver.nodes = share;
                let judgement = Judge::new(&mut solver, &position, played).judgement();
                judgement.count(&mut card.tally);
                card.mistakes.extend(judgement.mistake);
                let spent = share.zip(solver.nodes).map_or(0, |(had, has)| had - has);
                left = left.map(|left| left - spent);
            }
        }
        (!cancel.is_cancelled()).then_some(card)
    }

    /// Gets ready for a game on `shape`, and gives the nodes that it may take, if they are limited.
    fn start(&mut self, shape: Shape) -> Option<u64> {
        (shape != Shape::STANDARD).then(|| {
            // What the table holds of earlier games would change what the work proves.
            *self = Self::with_game_work(self.game_work);
            // Where no line fits, no move can matter.
            u64::from(shape.has_lines()) * self.game_work / node_cost(shape)
        })
    }
}

/// How many times as long a node takes on this board as on a small one, roughly.
fn node_cost(shape: Shape) -> u64 {
    match shape.columns() * (shape.rows() + 1) {
        ..=128 => 1,
        _ => (shape.columns() as u64 / 2).max(1),
    }
}
