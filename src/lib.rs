//! Connect Four on any board: the rules, moves as text, and the computer's play.
//!
//! - [`rules`] holds the grid and decides who has won.
//! - [`notation`] reads and writes move strings such as `4453`.
//! - [`engine`] chooses moves, and finds exact scores.
//!
//! These three modules are the whole public API, and later releases keep it working.
//!
//! The default feature, `program`, builds the terminal game. With `default-features = false` the
//! API is the same, and ratatui, crossterm, clap and the game's other dependencies are left out.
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

// Some private items of the library have callers only in the program. The default build still
// reports those that have none at all.
#![cfg_attr(not(feature = "program"), allow(dead_code, unused_imports))]

pub mod engine;
pub mod notation;
pub mod rules;
mod util;

#[cfg(feature = "program")]
mod cli;
#[cfg(feature = "program")]
mod coach;
#[cfg(feature = "program")]
#[doc(hidden)]
pub mod generate;
#[cfg(feature = "program")]
mod learn;
#[cfg(feature = "program")]
mod net;
#[cfg(feature = "program")]
mod plain;
#[cfg(feature = "program")]
mod referee;
#[cfg(feature = "program")]
mod runtime;
#[cfg(feature = "program")]
mod session;
#[cfg(feature = "program")]
mod store;
#[cfg(feature = "program")]
mod tui;
#[cfg(feature = "program")]
mod ui;

/// The binary's entry point. It is not part of the public API, and may change in any release.
#[cfg(feature = "program")]
#[doc(hidden)]
pub use cli::run;

#[cfg(feature = "program")]
#[doc(hidden)]
pub use {coach::question, session::Adaptation};

#[cfg(test)]
mod testing;
