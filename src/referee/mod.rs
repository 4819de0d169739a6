//! Matches between any two players, ours or outside programs, and the rating of one.
//!
//! `run` starts programs and threads. All else here is pure.

mod game;
mod rating;
pub mod report;
pub mod run;
mod schedule;
mod standings;

pub use game::{Failure, Forfeit, MatchGame, stderr_lines};
pub use rating::Rating;
pub use schedule::{Contestant, Match, Schedule};
pub use standings::Standings;
#[cfg(test)]
pub use {game::Cause, schedule::Pairing};
