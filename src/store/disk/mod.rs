//! The half of the store that touches files.
//!
//! Files are replaced whole, and the history only grows. A result is added to the history before its
//! game's file is changed, and only the last line with a game's id counts, so a result can be written
//! twice safely.

mod claim;
mod damaged;
mod file;
mod find_games;
mod history;
mod home;
mod log;
mod save_games;
mod settings;
mod trees;
mod worker;

pub use claim::Claim;
pub use find_games::{claim_latest_game, latest_game, resumable_games};
pub use history::{JUDGED_GAMES, judge_games, learner, mistakes, openings, progress};
pub use home::{Home, Warnings};
pub use settings::read_settings;
pub use trees::read_tree;
pub use worker::Store;

#[cfg(test)]
mod history_tests;
#[cfg(test)]
mod tests;
