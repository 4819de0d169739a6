//! Finds saved games to continue. Each game has a file of its own, so none can overwrite another.

use std::path::{Path, PathBuf};

use super::claim::{Claim, OtherClaims};
use super::home::{Home, Warnings};
use super::play_order::{self, GAMES};
use super::{damaged, file};
use crate::store::record::{self, SavedGame, Unreadable};
use crate::store::resumable;

/// The game that was played last, of those that can be continued.
pub fn latest_game(home: &Home, warnings: &mut Warnings) -> Option<SavedGame> {
    available_games(home, warnings).next()
}

/// The games that are under way, and every network game, the latest first.
pub fn resumable_games(home: &Home, warnings: &mut Warnings) -> Vec<SavedGame> {
    let resumable = |saved: &SavedGame| saved.snapshot.is_under_way() || is_network(saved);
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
pub fn read_game(path: &Path) -> Option<SavedGame> {
    file::read(path, decode).ok()??.ok()
}

/// Whether `saved` is one side of a network game.
pub const fn is_network(saved: &SavedGame) -> bool {
    saved.snapshot.played.link().is_some()
}

/// The games that can be continued, the latest first. Damaged ones are set aside on the way.
fn available_games(home: &Home, warnings: &mut Warnings) -> impl Iterator<Item = SavedGame> {
    let paths = paths(home, warnings);
    let games = paths.filter_map(|path| damaged::read_or_set_aside(home, &path, decode, warnings));
    games.filter(availability(home))
}

/// A test that refuses the network games that other copies are using. A local game can be shared.
fn availability(home: &Home) -> impl Fn(&SavedGame) -> bool {
    let claims = OtherClaims::read(home);
    move |saved| !(is_network(saved) && claims.cover(saved))
}

/// The paths of the saved games, the latest first.
fn paths(home: &Home, warnings: &mut Warnings) -> impl Iterator<Item = PathBuf> + use<> {
    let order = play_order::scan(home);
    if let (Err(cause), Ok(folder)) = (&order, home.data(GAMES)) {
        warnings.push(file::cannot_read(&folder, cause));
    }
    order.into_iter().flatten().map(|(_, path)| path)
}

/// Reads a game's file, and checks it by making a session of it.
fn decode(bytes: &[u8]) -> Result<SavedGame, Unreadable> {
    let saved: SavedGame = record::decode(bytes)?;
    resumable::restore(&saved.snapshot)?;
    Ok(saved)
}
