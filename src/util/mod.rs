//! Helpers that know nothing of the game: safe text, bounded input and seeded numbers.

pub mod classic_rng;
pub mod input;
pub mod rng;
pub mod text;
