//! Connect Four on any board: the rules, moves as text, and the computer's play.
//!
//! - [`rules`] holds the grid and decides who has won.
//! - [`notation`] reads and writes move strings such as `4453`.
//! - [`engine`] chooses moves, and finds exact scores.
//!
//! These three modules are the whole public API, and later releases keep it working.
//!
//! ```
//! use connect_four::engine::{Cancel, Engine, Forecast, Level, Limits, Opponent, Solver};
//! use connect_four::notation;
//! use connect_four::rules::{Disc, Outcome, Shape};
//!
//! let mut game = notation::parse("4455", Shape::STANDARD)?;
//! let score = Solver::new().solve(&game, &Limits::none())?;
//! assert_eq!(score.forecast(&game), Forecast::Win(2));
//!
//! let (mut engine, perfect) = (Engine::new(), Opponent::new(Level::Perfect, 1));
//! while let Some(choice) = engine.choose(&game, perfect, &Cancel::new()) {
//!     game.play(choice.column())?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Red)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod cli;
mod coach;
pub mod engine;
#[doc(hidden)]
pub mod generate;
mod net;
pub mod notation;
mod plain;
pub mod rules;
mod runtime;
mod session;
mod store;
mod tui;
mod util;
mod view;

/// The binary's way in. It is not part of the public API, and may change in any release.
#[doc(hidden)]
pub use cli::run;

#[cfg(test)]
mod testing;
