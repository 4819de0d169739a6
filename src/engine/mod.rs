//! The computer's side of the game: choosing a move at any level, and solving exactly, on any board.
//!
//! ```
//! use connect_four::engine::{Cancel, Engine, Level, Opponent};
//! use connect_four::{notation, rules::Shape};
//!
//! let game = notation::parse("444444", Shape::STANDARD)?;
//! let opponent = Opponent::new(Level::Random, 7);
//! let choice = Engine::new().choose(&game, opponent, &Cancel::new());
//! assert_ne!(choice.map(|choice| choice.column().number()), Some(4));
//! # Ok::<(), notation::ParseError>(())
//! ```

mod adaptive;
mod board;
pub(crate) mod book;
mod estimate;
mod heuristic;
mod level;
mod limits;
pub(crate) mod model;
mod opponent;
mod perfect;
mod pop_out;
mod solver;
mod strategy;

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::rules::{Game, Move};
use crate::util::rng::SeededRng;
use perfect::Perfect;
use strategy::{Strategy, Turn};

pub use adaptive::{Strength, StrengthError};
pub use level::{Level, LevelError};
pub(crate) use limits::{Budget, Stopped};
pub use limits::{Cancel, Limits};
pub use opponent::{Choice, Opponent};
#[doc(hidden)]
pub use pop_out::count_sequences;
pub(crate) use solver::bitboard::weights::{CASES, COUNTS, Weights};
pub use solver::memory::{Memory, MemoryError};
pub(crate) use solver::prover::{Goal, Progress};
pub use solver::score::{Bounds, Forecast, Score};
pub use solver::{SolveError, Solver};
pub(crate) use strategy::chances;

/// The longest that `perfect` thinks on the player's time, so that a game left alone goes idle.
const PONDER_TIME: Duration = Duration::from_secs(3);

/// Chooses moves. Keep one for many moves, so that it can reuse its memory.
#[derive(Debug, Default)]
pub struct Engine {
    solver: Solver,
}

impl Engine {
    /// An engine that has allocated no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine whose solver uses this many `threads`.
    pub(crate) fn with_threads(threads: NonZeroUsize) -> Self {
        let solver = Solver::on_threads(threads);
        Self { solver }
    }

    /// The move of `opponent` for the side to move; `None` if the game is over or `cancel` was raised.
    pub fn choose(&mut self, game: &Game, opponent: Opponent, cancel: &Cancel) -> Option<Choice> {
        game.outcome().is_none().then_some(())?;
        let moves = game.moves().iter().map(|&played| seed_part(played));
        let rng = &mut SeededRng::keyed(opponent.seed, moves);
        let allowance = opponent
            .clock
            .map_or(Duration::MAX, |it| it.allowance(game));
        let strategy = opponent.strategy(game.shape(), rng).within(allowance);
        let mut choose = |strategy, cancel: &Cancel| {
            let mut turn = Turn {
                game,
                rng,
                solver: &mut self.solver,
                cancel,
            };
            let played = match strategy {
                Strategy::Random => turn.rng.pick(&Vec::from_iter(game.legal_moves())),
                Strategy::Heuristic(heuristic) => turn.by_heuristic(heuristic),
                Strategy::Search(effort) => turn.by_search(effort),
                Strategy::KeepOutcome(effort) => turn.keeping_outcome(effort),
                Strategy::Solve => return Perfect(turn).choose(opponent.time, allowance),
            };
            played.map(|played| Choice::new(played, false))
        };
        let choice = choose(strategy, &cancel.after(allowance))
            .or_else(|| choose(Strategy::HURRIED, cancel))?;
        (!cancel.is_cancelled()).then_some(choice)
    }

    /// Prepares for the reply to `choice`, made in `game`, for a few seconds or until `cancel` is raised.
    ///
    /// Only `perfect` does anything. It changes how soon a proof comes, and not which move it gives.
    pub(crate) fn ponder(
        &mut self,
        game: &Game,
        choice: Choice,
        opponent: Opponent,
        cancel: &Cancel,
    ) {
        if let (Level::Perfect, Ok(next)) = (opponent.level, game.after(choice.played())) {
            let limits = Limits::none().with_cancel(cancel).with_time(PONDER_TIME);
            // The result is not needed: the search fills the transposition table.
            drop(self.solver.analyse(&next, &limits));
        }
    }
}

/// What a move adds to the seed of the next choice.
fn seed_part(played: Move) -> u64 {
    match played {
        Move::Drop(column) => column.number() as u64,
        Move::Pop(column) => !(column.number() as u64),
        Move::Tie => 0,
    }
}

#[cfg(test)]
mod tests;
