//! The engine for Pop Out: an exact solver, an estimate, and the play of each level.

mod bits;
mod board;
mod counting;
mod estimate;
mod evaluation;
mod heuristic;
mod play;
mod prover;
mod search;
mod solver;
mod table;
mod tablebase;
mod value;

pub(super) use counting::count_sequences;
pub(crate) use estimate::chances;
pub(super) use heuristic::by_heuristic;
pub(super) use play::{perfect, ranked_moves};
pub(crate) use solver::Solver;
pub(crate) use value::{Bounds, Value};

#[cfg(test)]
mod play_tests;
#[cfg(test)]
mod tests;
