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

pub(crate) mod book;
mod cancel;
mod estimate;
mod glance;
mod level;
mod opponent;
mod perfect;
mod solver;
mod style;

pub use cancel::Cancel;
pub(crate) use estimate::{Effort, rate};
pub use level::{Level, LevelError};
pub use opponent::{Choice, Engine, Opponent};
pub(crate) use solver::{Archive, Opening, Progress};
pub use solver::{Bounds, Forecast, Limits, Memory, MemoryError, Score, SolveError, Solver};

#[cfg(test)]
mod tests;
