//! Puzzles: wins, defences and the player's own mistakes, and a player's progress through them.

mod collection;
mod id;
mod motif;
mod progress;
mod rating;
mod report;
mod run;

pub use collection::{Filter, Kind, Puzzle};
pub use id::PuzzleId;
pub use motif::PuzzleMotif;
pub use progress::{PuzzleProgress, PuzzleResult};
pub use rating::PuzzleRating;
pub use run::PuzzleRun;

#[cfg(test)]
mod tests;
