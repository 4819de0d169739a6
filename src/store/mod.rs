//! The player's files: saved games, the history, the settings and what has been learned.
//!
//! Only `disk` touches files; the rest is pure.

pub mod autosave;
pub mod disk;
mod progress;
pub mod progress_report;
pub mod record;
mod request;
mod statistics;

pub use autosave::{Save, SeriesKey};
pub use progress::{Progress, Suggestion};
pub use record::{GameRecord, Settings};
pub use request::{HistoryCursor, HistoryPage, StoreReply, StoreRequest};
pub use statistics::{Matchup, OpeningResults, Row, Statistics};

#[cfg(test)]
pub mod progress_tests;
