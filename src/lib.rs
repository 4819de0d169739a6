//! Connect Four on any board: the rules, moves as text, and the computer's play.
//!
//! - [`rules`] holds the grid and decides who has won.
//! - [`notation`] reads and writes move strings such as `4453`.
//! - [`engine`] chooses moves.
//!
//! These three modules are the whole public API, and later releases keep it working.

pub mod engine;
pub mod notation;
mod rng;
pub mod rules;
mod session;
mod text;

#[cfg(test)]
mod testing;
