//! The exact solver: a front door that narrows a score's bounds, and the provers that it asks.

mod aim;
mod archive;
mod arena;
mod bitboard;
mod error;
mod front;
mod general;
mod inquiry;
mod limits;
mod memory;
mod progress;
mod prover;
mod score;
mod watch;

pub use archive::{Archive, Opening};
pub use error::SolveError;
pub use front::Solver;
pub use limits::Limits;
pub use memory::{Memory, MemoryError};
pub use progress::Progress;
use prover::Prover;
pub use score::{Bounds, Forecast, Score};

#[cfg(test)]
mod tests;
