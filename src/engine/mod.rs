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
pub(crate) mod popout;
mod solver;
mod strategy;
mod strength;

use std::time::Duration;

use crate::rules::Game;
use crate::util::rng::SeededRng;
use perfect::Perfect;
use strategy::Strategy;

pub use level::{Level, LevelError};
pub use limits::{Cancel, Limits};
pub use opponent::{Choice, Opponent};
pub(crate) use solver::bitboard::weights::{CASES, COUNTS, Weights};
pub use solver::memory::{Memory, MemoryError};
pub(crate) use solver::progress::Progress;
pub use solver::score::{Bounds, Forecast, Score};
pub use solver::{SolveError, Solver};
pub use strength::{Strength, StrengthError};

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

    /// The move of `opponent` for the side to move; `None` if the game is over or `cancel` was raised.
    pub fn choose(&mut self, game: &Game, opponent: Opponent, cancel: &Cancel) -> Option<Choice> {
        let moves = game.moves().iter().map(|column| column.number() as u64);
        let rng = &mut SeededRng::keyed(opponent.seed, moves);
        let choice = match opponent.strategy(game.shape(), rng) {
            _ if game.outcome().is_some() => return None,
            Strategy::Random => Choice::new(rng.pick(&Vec::from_iter(game.each_move()))?, false),
            Strategy::Heuristic(heuristic) => {
                Choice::unproven(strategy::by_heuristic(game, heuristic, rng)?)
            }
            Strategy::Search(effort) => {
                Choice::unproven(strategy::by_search(game, effort, rng, cancel)?)
            }
            Strategy::KeepOutcome(effort) => {
                let solver = &mut self.solver;
                Choice::unproven(strategy::keeping_outcome(
                    game, effort, solver, rng, cancel,
                )?)
            }
            Strategy::Solve => {
                let solver = &mut self.solver;
                let perfect = Perfect {
                    solver,
                    game,
                    cancel,
                };
                perfect.choose(opponent.time, rng)?
            }
        };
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
        if let (Level::Perfect, Ok(next)) = (opponent.level, game.after(choice.column())) {
            let limits = Limits::none().with_cancel(cancel).with_time(PONDER_TIME);
            // The result is not needed: the search fills the transposition table.
            let _ = self.solver.analyse(&next, &limits);
        }
    }
}

#[cfg(test)]
mod tests;
