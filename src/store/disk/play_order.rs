//! The order in which the saved games were played, which does not depend on the files' times.
//!
//! The games' sequence numbers form a hybrid logical clock: microseconds since 1970, but always more
//! than the one before.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;
use std::{fs, io};

use chrono::Utc;
use serde::Deserialize;

use super::file;
use super::home::Home;
use crate::store::record::{Time, Unreadable};

/// The name of the folder of saved games.
pub const GAMES: &str = "games";

/// The sequence number and path of every saved game, the latest first.
///
/// A file's time of modification counts only in a tie, or if the file cannot be read.
pub fn scan(home: &Home) -> io::Result<Vec<(i64, PathBuf)>> {
    let entries = file::if_present(home.data(GAMES).and_then(fs::read_dir))?;
    let games = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let path = entry.path();
        path.extension().filter(|&end| end == "json")?;
        let age = entry.metadata().ok()?.modified().ok()?;
        let age = age.duration_since(UNIX_EPOCH);
        let modified = age.map_or(0, |age| age.as_micros().try_into().unwrap_or(0));
        let stated = file::read(&path, sequence).ok().flatten();
        let sequence = stated.and_then(Result::ok).unwrap_or(modified);
        Some((sequence, modified, path))
    });
    let mut games: Vec<_> = games.collect();
    games.sort_unstable_by(|a, b| b.cmp(a));
    Ok(games.into_iter().map(|game| (game.0, game.2)).collect())
}

/// The sequence number for a save that follows the one numbered `latest`.
pub fn next_sequence(latest: i64) -> i64 {
    latest.saturating_add(1).max(Utc::now().timestamp_micros())
}

/// A game's sequence number, read without playing its moves. A game that has none counts as saved at
/// the end of the second that it states.
fn sequence(bytes: &[u8]) -> Result<i64, Unreadable> {
    /// The fields that give the order.
    #[derive(Deserialize)]
    struct Head {
        time: Time,
        sequence: Option<i64>,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Head { time, sequence } = serde_json::from_slice(bytes).map_err(Unreadable::damaged)?;
    Ok(sequence.unwrap_or(time.timestamp_micros() + 999_999))
}
