//! Estimates of how good each column is, on any board. Nothing here is a proof.
//!
//! Effort is counted in work done, never in time, so the same question always gets
//! the same answer.

mod board;
mod evaluation;
mod promise;
mod root;
mod search;
mod table;
mod threats;
mod value;
mod windows;

pub(crate) use board::Board;
pub(crate) use root::{Effort, contenders, rate};

#[cfg(test)]
mod tests;
