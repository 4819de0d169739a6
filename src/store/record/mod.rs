//! The saved forms. Nothing here touches a file.
//!
//! `docs/reference/files.md` describes each format, and `tests/formats` holds a sample of each.

mod format;
mod game;
mod game_json;
mod judged;
mod settings;
mod settings_file;
mod tree;

pub use format::{Record, Unreadable, decode, encode};
pub use game::{Adapting, Against, GameId, GameRecord, Link, Seconds, Series, Stamp, Time};
pub use judged::Judged;
pub use settings::{Setting, Settings, ThemeName};
pub use settings_file::SettingsFile;
pub use tree::SavedTree;

#[cfg(test)]
pub mod tests;
