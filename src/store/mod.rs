//! The player's files: saved games, the history, the settings and what has been learned.
//!
//! Only `disk` touches files; the rest is pure.

pub mod autosave;
pub mod disk;
pub mod openings;
pub mod progress;
pub mod progress_report;
pub mod record;
pub mod request;
pub mod statistics;

#[cfg(test)]
pub mod progress_tests;
