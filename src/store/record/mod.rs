//! The saved forms, and what is worked out from them. Nothing here touches a file.
//!
//! `docs/files.md` describes each format, and `tests/formats` holds a sample of each.

mod format;
mod game;
mod history;
mod played;
mod settings;
mod settings_file;
mod stats;
mod theme;
mod tried;

pub use format::{Unreadable, decode, encode};
pub use game::{GameId, SavedGame, Seconds, Series, Snapshot, Time};
pub use history::{Finished, HistoryCursor, Page};
pub use played::{Against, Link, Played};
pub use settings::{Setting, Settings};
pub use settings_file::SettingsFile;
pub use stats::{Row, Statistics};
pub use theme::ThemeName;
pub use tried::Tried;

#[cfg(test)]
pub mod tests;
