//! The half of the store that touches files.
//!
//! Files are replaced whole, and the history only grows. A result is added to the history before its
//! game's file is changed, and only the last line with a game's id counts, so a result can be written
//! twice safely.

mod claim;
mod damaged;
mod file;
mod games;
mod home;
mod index;
mod judgements;
mod lessons;
mod lock;
mod log;
mod play_order;
mod queue;
mod results;
mod reverse_lines;
mod saver;
mod settings;
mod trees;
mod worker;

pub use claim::Claim;
pub use games::{claim_latest_game, latest_game, resumable_games};
pub use home::{Home, Warnings};
pub use judgements::{JUDGED_GAMES, judge_games, mistakes, statistics_and_progress};
pub use lessons::lesson_progress;
pub use results::{openings, puzzle_progress};
pub use settings::read_settings;
pub use trees::read_tree;
pub use worker::Store;

#[cfg(test)]
mod judgement_tests;
#[cfg(test)]
mod tests;
