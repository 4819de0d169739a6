//! Helpers that know nothing of the game: safe text, bounded input, seeded numbers, threads and signals.

pub mod classic_rng;

#[cfg(feature = "program")]
pub mod input;
pub mod pool;
pub mod rng;
#[cfg(feature = "program")]
pub mod signals;
pub mod text;
