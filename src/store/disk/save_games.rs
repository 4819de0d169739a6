//! Writes this run's games, and decides when a saved game is deleted.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::{fs, io};

use chrono::SubsecRound;

use super::claim::{self, Claim, OtherClaims};
use super::file::{self, Readers};
use super::find_games::{GAMES, is_network, read_game, scan};
use super::history::HISTORY;
use super::home::Home;
use crate::net::protocol::Endpoint;
use crate::store::autosave::{Save, SeriesKey};
use crate::store::record::{self, GameId, GameRecord, Stamp};

/// How many games are remembered. An older one would get a new file if it were saved again.
const REMEMBERED_GAMES: usize = 64;
/// How many of the latest files a new game checks for one that it supersedes.
const CHECKED_GAMES: usize = 32;

/// Writes games, and gives one a new file when another copy has changed or is using the old one.
pub struct Saver {
    home: Home,
    /// Whether this run's moves come through a pipe.
    pub piped: bool,
    /// What this run last wrote of each game, the latest first.
    written: VecDeque<((Option<SeriesKey>, u32), Written)>,
    /// The claim on the game that is being played.
    claim: Option<Claim>,
    /// The claim on the network series, which lasts through a second try from its review.
    link_claim: Option<Claim>,
    /// The greatest sequence number that this run has read or written.
    sequence: i64,
}

/// How far the last save of a game got.
enum Written {
    /// Its result is in the history under this id, but its file could not be written.
    ResultOnly(GameId),
    File(Box<GameRecord>),
}

impl Saver {
    /// A saver that has written nothing yet.
    pub const fn new(home: Home, piped: bool) -> Self {
        Self {
            home,
            piped,
            written: VecDeque::new(),
            claim: None,
            link_claim: None,
            sequence: 0,
        }
    }

    /// Gives up the current claims, and claims the series at `endpoint` if there is one.
    pub fn claim(&mut self, endpoint: Option<&Endpoint>) {
        (self.claim, self.link_claim) = (None, None);
        self.link_claim = endpoint.and_then(|endpoint| Claim::of_endpoint(&self.home, endpoint));
    }

    /// Adds the game to the history if it is over, and then writes its file.
    pub fn save(&mut self, save: &Save) -> io::Result<()> {
        let lock = self.home.lock()?;
        // The folder is read once for each game, and not at every move.
        let older = match self.last_written(save) {
            Some(_) => Vec::new(),
            None => scan(&self.home)?,
        };
        let latest = older.first().map_or(0, |&(sequence, _)| sequence);
        let next = latest.max(self.sequence).saturating_add(1);
        self.sequence = next.max(chrono::Utc::now().timestamp_micros());
        let saved = self.stamped(save);
        let mut claims = self.claim.iter().chain(&self.link_claim);
        if !claims.any(|it| it.covers(&saved)) {
            self.claim = Claim::of_game(&self.home, &saved);
        }
        if let Some(finished) = saved.for_history() {
            HISTORY.append(&self.home, &finished, &lock)?;
            self.remember(save, Written::ResultOnly(saved.stamp.id));
        }
        let path = self.path(saved.stamp.id)?;
        let readers = saved.link().map_or(Readers::AsBefore, |_| Readers::Owner);
        file::replace(&path, &record::encode(&saved)?, readers, &lock)?;
        self.delete_superseded(&saved, &older);
        self.remember(save, Written::File(Box::new(saved)));
        Ok(())
    }

    /// Deletes a finished game's file, so that its series is no longer offered.
    pub fn close(&self, save: &Save) -> io::Result<()> {
        let _lock = self.home.lock()?;
        if let Some(path) = self.own_id(save).map(|id| self.path(id)).transpose()?
            && read_game(&path).is_some_and(|saved| saved.outcome().is_some())
        {
            file::if_present(fs::remove_file(path))?;
        }
        Ok(())
    }

    /// Deletes the file of `saved`, unless it is read-only, or another copy has changed or is using it.
    pub fn discard(&mut self, saved: &GameRecord) -> io::Result<()> {
        let (_lock, path) = (self.home.lock()?, self.path(saved.stamp.id)?);
        let refusal = match file::read(&path, record::decode::<GameRecord>)? {
            None => return Ok(()),
            Some(found) if found.as_ref() != Ok(saved) => "it has changed since it was listed",
            _ if OtherClaims::read(&self.home).cover(saved) => "another copy is playing it",
            _ if file::is_read_only(&path) => "its file is read-only",
            _ => {
                self.claim.take_if(|claim| claim.covers(saved));
                return fs::remove_file(path);
            }
        };
        Err(io::Error::other(refusal))
    }

    /// The record of `save` as it is to be written now.
    fn stamped(&self, save: &Save) -> GameRecord {
        let mut saved = save.record.clone();
        saved.stamp = Stamp {
            id: self.own_id(save).unwrap_or_else(|| GameId(file::random())),
            time: chrono::Local::now().fixed_offset().trunc_subsecs(0),
            sequence: Some(self.sequence),
            piped: self.piped || save.origin.as_ref().is_some_and(|it| it.stamp.piped),
        };
        saved
    }

    /// The id of the file that this game may overwrite, if it has one.
    fn own_id(&self, save: &Save) -> Option<GameId> {
        let is_free = |origin: &&GameRecord| !OtherClaims::read(&self.home).cover(origin);
        let known = match self.last_written(save) {
            Some(Written::ResultOnly(id)) => return Some(*id),
            Some(Written::File(saved)) => saved,
            None => save.origin.as_ref().filter(is_free)?,
        };
        let path = self.path(known.stamp.id).ok()?;
        let is_unchanged = match file::read(&path, record::decode::<GameRecord>).ok()? {
            Some(found) => found.as_ref() == Ok(known) && !file::is_read_only(&path),
            // It was superseded, and an ending after an undo must still replace the first.
            None => known.outcome().is_some(),
        };
        is_unchanged.then_some(known.stamp.id)
    }

    /// Deletes the `older` files that `latest` supersedes, except those that other copies are using.
    fn delete_superseded(&self, latest: &GameRecord, older: &[(i64, PathBuf)]) {
        let claims = LazyCell::new(|| OtherClaims::read(&self.home));
        for (_, path) in older.iter().take(CHECKED_GAMES) {
            let is_spare = |old: GameRecord| supersedes(latest, &old) && !claims.cover(&old);
            if read_game(path).is_some_and(is_spare) && !file::is_read_only(path) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// What this run last wrote of the game.
    fn last_written(&self, save: &Save) -> Option<&Written> {
        let found = self.written.iter().find(|(key, _)| *key == save.game_key());
        found.map(|(_, written)| written)
    }

    /// Notes what was written of the game, and forgets the oldest game if there are too many.
    fn remember(&mut self, save: &Save, written: Written) {
        self.written.retain(|(key, _)| *key != save.game_key());
        self.written.push_front((save.game_key(), written));
        self.written.truncate(REMEMBERED_GAMES);
    }

    /// The path of one game's file.
    fn path(&self, id: GameId) -> io::Result<PathBuf> {
        Ok(self.home.data(GAMES)?.join(format!("{id}.json")))
    }
}

/// Whether `old` is no longer needed now that `latest` is saved.
///
/// A file that holds only a local series' score gives way to any game. A network game gives way only to
/// a later game of its own series, because until then the peer may come back for it.
fn supersedes(latest: &GameRecord, old: &GameRecord) -> bool {
    let series = |saved: &GameRecord| (claim::name_of(saved), saved.game.shape());
    let is_later = latest.round() > old.round();
    let is_spare = old.stamp.id != latest.stamp.id && !old.is_under_way();
    is_spare && (!is_network(old) || is_later && series(latest) == series(old))
}
