//! The exact solver.

mod arena;
mod bitboard;
mod prover;
mod watch;

use prover::Prover;
