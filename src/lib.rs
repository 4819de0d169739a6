//! Connect Four on any board: the rules, moves as text, and the computer's play.
//!
//! - [`rules`] holds the grid and decides who has won.
//! - [`notation`] reads and writes move strings such as `4453`.
//! - [`engine`] chooses moves, and finds exact scores.
//!
//! These three modules are the whole public API, and later releases keep it working.

mod app;
mod batch;
mod cli;
mod coach;
pub mod engine;
#[doc(hidden)]
pub mod generate;
mod input;
mod link;
pub mod notation;
mod plain;
mod protocol;
mod record;
mod rng;
pub mod rules;
mod runtime;
mod session;
mod store;
mod text;
mod theme;
mod tui;
mod view;

/// The binary's way in. It is not part of the public API, and may change in any release.
#[doc(hidden)]
pub use cli::run;

#[cfg(test)]
mod testing;
