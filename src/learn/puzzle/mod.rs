//! Puzzles: wins, defences and the player's own mistakes, and a player's progress through them.

mod collection;
mod id;
mod motif;
mod results;
mod run;

pub use collection::{Filter, Kind, Puzzle, PuzzleRating};
pub use id::PuzzleId;
pub use motif::PuzzleMotif;
pub use results::{PuzzleProgress, PuzzleResult};
pub use run::PuzzleRun;

#[cfg(test)]
mod tests;
