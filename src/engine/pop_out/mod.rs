//! Pop Out on bitboards: its prover, its position for the estimate, and the levels that play it their own way.

mod bits;
mod board;
mod estimate;
mod levels;
mod prover;
mod table;
mod tablebase;
mod win_search;

pub use board::count_sequences;
pub(super) use estimate::rate;
pub(super) use levels::by_heuristic;
pub(super) use prover::prover;

#[cfg(test)]
mod level_tests;
#[cfg(test)]
mod tests;
