//! Puzzles: wins, defences and the player's own mistakes, and a player's progress through them.

mod attempt;
mod collection;
mod filter;
mod id;
mod motif;
mod progress;
mod rating;
mod refutation;
mod run;
mod schedule;

pub use attempt::{Attempt, Phase};
pub use collection::{Day, Goal, Puzzle};
pub use filter::Filter;
pub use id::PuzzleId;
pub use motif::PuzzleMotif;
pub use progress::{PuzzleProgress, PuzzleResult};
pub use rating::Rating;
pub use refutation::{Refutation, WrongMove};
pub use run::PuzzleRun;
pub use schedule::Schedule;

#[cfg(test)]
mod tests;
