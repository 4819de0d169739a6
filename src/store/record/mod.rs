//! The saved forms, and what is worked out from them. Nothing here touches a file.
//!
//! `docs/files.md` describes each format, and `tests/formats` holds a sample of each.

mod format;
mod game;
mod index;
mod judged;
mod lessons;
mod openings;
mod played;
mod results;
mod settings;
mod settings_file;
mod stats;
mod theme;
mod tree;

pub use format::{Record, Unreadable, decode, encode};
pub use game::{Adapting, GameId, SavedGame, Seconds, Series, Snapshot, Time};
pub use index::Index;
pub use judged::Judged;
pub use openings::Openings;
pub use played::{Against, Link, Played};
pub use results::{Finished, HistoryCursor, Page, PuzzleAttempt};
pub use settings::{Setting, Settings};
pub use settings_file::SettingsFile;
pub use stats::{Row, Statistics};
pub use theme::ThemeName;
pub use tree::SavedTree;

#[cfg(test)]
pub mod tests;
