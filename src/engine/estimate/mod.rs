//! Estimates how good each move is, on any board, by iterative deepening. Nothing here is a proof.
//!
//! Effort is counted in work done, never in time, so the same position always gets the same answer.

mod evaluation;
mod position;
pub(super) mod search;

pub(super) use evaluation::{INFINITY, Value, is_decisive, win_value};
pub(super) use position::{EstimatePosition, rate};
pub(super) use search::{Effort, count_within};

#[cfg(test)]
mod tests;
