//! Random numbers that come out the same on every machine and in every release.

mod classic;
mod dice;

pub use classic::{ClassicRng, ClassicSeed};
pub use dice::Dice;
