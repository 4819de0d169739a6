//! The player's files: saved games, the history, the settings and puzzle progress.
//!
//! Only `disk` touches files; the rest is pure.

pub mod autosave;
pub mod disk;
pub mod progress;
pub mod record;
pub mod request;
pub mod resumable;
