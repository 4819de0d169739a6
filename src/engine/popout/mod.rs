//! The engine for Pop Out: an exact solver, an estimate, and the play of each level.

#![allow(dead_code, unused_imports)]

mod bits;
mod board;
mod estimate;
mod evaluation;
mod prover;
mod search;
mod solver;
mod table;
mod tablebase;
mod value;

pub(crate) use super::estimate::Effort;
pub(crate) use estimate::rate;
pub(crate) use solver::Solver;
pub(crate) use value::{Bounds, Value};

#[cfg(test)]
mod tests;
