//! Helpers that know nothing of the game: safe text, bounded input, seeded numbers, cores and signals.

pub mod classic_rng;
pub mod cores;
#[cfg(feature = "program")]
pub mod input;
pub mod rng;
#[cfg(feature = "program")]
pub mod signals;
pub mod text;
