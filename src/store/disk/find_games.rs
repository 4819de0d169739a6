//! Finds saved games to continue, in the order of play. Each has a file of its own, so none can overwrite another.
//!
//! Their sequence numbers form a hybrid logical clock: microseconds since 1970, but always more than the one before.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io};

use serde::Deserialize;

use super::claim::{Claim, OtherClaims};
use super::{Home, Warnings, damaged, file};
use crate::store::record::{GameRecord, Time, Unreadable};
use crate::store::{autosave, record};

/// The game that was played last, of those that can be continued.
pub fn latest_game(home: &Home, warnings: &mut Warnings) -> Option<GameRecord> {
    available_games(home, warnings).next()
}

/// The games that are under way, and every network game, the latest first.
pub fn resumable_games(home: &Home, warnings: &mut Warnings) -> Vec<GameRecord> {
    let resumable = |saved: &GameRecord| saved.is_under_way() || is_network(saved);
    available_games(home, warnings).filter(resumable).collect()
}

/// Claims the latest game if it is a network game, so that a host and a guest that resume at the same
/// moment get one save each.
pub fn claim_latest_game(home: &Home) -> Option<Claim> {
    let latest = || {
        let mut games = paths(home, &mut Warnings::new()).filter_map(|path| read_game(&path));
        games.find(availability(home)).filter(is_network)
    };
    // Locking makes the folder, so it waits until there is something to claim.
    let _lock = latest().and_then(|_| home.lock().ok())?;
    Claim::of_game(home, &latest()?)
}

/// The game in the file at `path`, if it can be read.
pub fn read_game(path: &Path) -> Option<GameRecord> {
    file::read(path, decode).ok()??.ok()
}

/// Whether `saved` is one side of a network game.
pub const fn is_network(saved: &GameRecord) -> bool {
    saved.link().is_some()
}

/// The games that can be continued, the latest first. Damaged ones are set aside on the way.
fn available_games(home: &Home, warnings: &mut Warnings) -> impl Iterator<Item = GameRecord> {
    let paths = paths(home, warnings);
    let games = paths.filter_map(|path| damaged::read_or_set_aside(home, &path, decode, warnings));
    games.filter(availability(home))
}

/// A test that refuses the network games that other copies are using. A local game can be shared.
fn availability(home: &Home) -> impl Fn(&GameRecord) -> bool {
    let claims = OtherClaims::read(home);
    move |saved| !(is_network(saved) && claims.cover(saved))
}

/// The paths of the saved games, the latest first.
fn paths(home: &Home, warnings: &mut Warnings) -> impl Iterator<Item = PathBuf> + use<> {
    let order = scan(home);
    if let (Err(cause), Ok(folder)) = (&order, home.data(GAMES)) {
        warnings.push(file::cannot_read(&folder, cause));
    }
    order.into_iter().flatten().map(|(_, path)| path)
}

/// Reads a game's file, and checks it by making a session of it.
fn decode(bytes: &[u8]) -> Result<GameRecord, Unreadable> {
    let saved: GameRecord = record::decode(bytes)?;
    autosave::restore(&saved)?;
    Ok(saved)
}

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
