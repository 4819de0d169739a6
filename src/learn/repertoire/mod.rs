//! Win as Red: the trainer that teaches the repertoire, and how much of it the player knows.

mod known;
mod trainer;

pub use known::{CardProgress, CardResult};
pub use trainer::Trainer;

#[cfg(test)]
mod tests;
