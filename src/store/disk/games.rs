//! The folder of saved games: a file for each, so that no game can destroy another.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use super::file::{self, Lock};
use super::home::{self, Home, Warnings};
use crate::session::Session;
use crate::store::record::{self, Finished, GameId, SavedGame, Unreadable};
use crate::store::request::{Save, SeriesKey};

/// The folder's name.
const GAMES: &str = "games";

impl Home {
    /// The game that was saved last, of those that can be read.
    pub fn latest_game(&self, warnings: &mut Warnings) -> Option<SavedGame> {
        let mut paths = self.game_files(warnings).into_iter();
        paths.find_map(|path| self.load(&path, decode, warnings))
    }

    /// Every game with play to come back to, the latest first.
    pub fn unfinished_games(&self, warnings: &mut Warnings) -> Vec<SavedGame> {
        let paths = self.game_files(warnings).into_iter();
        let games = paths.filter_map(|path| self.load(&path, decode, warnings));
        games.filter(|game| game.snapshot.is_under_way()).collect()
    }

    /// The paths of the saved games, the latest first.
    fn game_files(&self, warnings: &mut Warnings) -> Vec<PathBuf> {
        let Ok(folder) = self.data(GAMES) else {
            return Vec::new();
        };
        let listed = file::if_present(fs::read_dir(&folder));
        let listed = listed.inspect_err(|cause| warnings.push(file::cannot_read(&folder, cause)));
        let entries = listed.into_iter().flatten().flatten().flatten();
        let stamped = entries.filter_map(|entry| {
            entry.path().extension().filter(|&end| end == "json")?;
            Some((entry.metadata().ok()?.modified().ok()?, entry.path()))
        });
        let mut stamped: Vec<_> = stamped.collect();
        stamped.sort_unstable_by(|a, b| b.cmp(a));
        stamped.into_iter().map(|(_, path)| path).collect()
    }

    /// The path of one game's file.
    fn game_file(&self, id: GameId) -> io::Result<PathBuf> {
        Ok(self.data(GAMES)?.join(format!("{id}.json")))
    }
}

/// Reads a game's file, and proves it by making a session of it.
fn decode(bytes: &[u8]) -> Result<SavedGame, Unreadable> {
    let saved: SavedGame = record::decode(bytes)?;
    Session::restore(&saved.snapshot)?;
    Ok(saved)
}

/// Writes this run's games, and notices when another copy has been at one of them.
pub struct Saver {
    home: Home,
    /// Whether this run's moves come through a pipe.
    piped: bool,
    /// Each game's file as this run left it.
    written: HashMap<(SeriesKey, u32), SavedGame>,
    /// The ids of games whose result is in the history, but whose file could not be written.
    recorded: HashMap<(SeriesKey, u32), GameId>,
}

impl Saver {
    /// A saver that has written nothing yet.
    pub fn new(home: Home, piped: bool) -> Self {
        Self {
            home,
            piped,
            written: HashMap::new(),
            recorded: HashMap::new(),
        }
    }

    /// Adds the game to the history if it is over, and then writes its file.
    pub fn save(&mut self, save: &Save) -> io::Result<()> {
        let lock = self.home.lock()?;
        let known = self.known(save);
        let id = known
            .filter(|known| self.is_ours(known))
            .map(|ours| ours.id);
        let id = self.recorded.get(&save.key()).copied().or(id);
        let saved = SavedGame {
            id: id.unwrap_or_else(fresh_id),
            time: home::now(),
            piped: self.piped || known.is_some_and(|known| known.piped),
            snapshot: save.snapshot.clone(),
        };
        if let Some(finished) = Finished::of(&saved) {
            self.home.add_to_history(&finished, &lock)?;
            self.recorded.insert(save.key(), saved.id);
        }
        let path = self.home.game_file(saved.id)?;
        file::replace(&path, &record::encode(&saved)?, &lock)?;
        self.recorded.remove(&save.key());
        if self.written.insert(save.key(), saved).is_none() {
            self.sweep(&path, &lock);
        }
        Ok(())
    }

    /// Removes a finished game's file, so that its series is no longer offered.
    pub fn close(&self, save: &Save) -> io::Result<()> {
        let _lock = self.home.lock()?;
        let known = self.known(save);
        match known.filter(|known| is_over(known) && self.is_ours(known)) {
            Some(ours) => {
                file::if_present(fs::remove_file(self.home.game_file(ours.id)?)).map(drop)
            }
            None => Ok(()),
        }
    }

    /// The game's file as this run last saw it.
    fn known<'a>(&'a self, save: &'a Save) -> Option<&'a SavedGame> {
        self.written.get(&save.key()).or(save.origin.as_ref())
    }

    /// Whether the file is still `known`. If not, another copy has played on from there, and this
    /// line of play needs a name of its own.
    fn is_ours(&self, known: &SavedGame) -> bool {
        let path = self.home.game_file(known.id);
        match path.and_then(|path| file::read(&path, record::decode::<SavedGame>)) {
            Ok(Some(found)) => found.as_ref() == Ok(known),
            // It was swept, and an ending after an undo must still replace the first.
            Ok(None) => is_over(known),
            Err(_) => false,
        }
    }

    /// Removes the files that held just a series' score, now that a later game is the one to continue.
    fn sweep(&self, latest: &PathBuf, _: &Lock) {
        let paths = self.home.game_files(&mut Warnings::new());
        for path in paths.iter().filter(|&path| path != latest) {
            match file::read(path, decode) {
                Ok(Some(Ok(saved))) if !saved.snapshot.is_under_way() => _ = fs::remove_file(path),
                _ => return,
            }
        }
    }
}

/// Whether a saved game has its result.
fn is_over(saved: &SavedGame) -> bool {
    saved.snapshot.played.outcome().is_some()
}

/// A random id; the standard library seeds each `RandomState` from the system.
fn fresh_id() -> GameId {
    GameId(RandomState::new().hash_one(SystemTime::now()))
}
