//! How a running copy of the program tells the others which saved game it is using.
//!
//! It keeps a file `in-use/NAME.PROCESS` locked. The system releases the lock however the copy ends.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use super::{Home, file};
use crate::net::protocol::{Code, Endpoint, Role};
use crate::store::record::GameRecord;

/// The folder's name.
const IN_USE: &str = "in-use";

/// Marks a game as in use until it is dropped. A later claim of the same copy and name replaces it.
pub struct Claim {
    path: PathBuf,
    _locked: File,
}

impl Claim {
    /// Claims the saves of the network series at `endpoint`. `None` where nothing can be written.
    pub fn of_endpoint(home: &Home, endpoint: &Endpoint) -> Option<Self> {
        Self::new(home, series_name(endpoint.role, &endpoint.code))
    }

    /// Claims a local game, or the series of a network game.
    pub(super) fn of_game(home: &Home, saved: &GameRecord) -> Option<Self> {
        Self::new(home, name_of(saved))
    }

    /// Whether this is a claim on `saved`.
    pub(super) fn covers(&self, saved: &GameRecord) -> bool {
        self.path.file_stem() == Some(name_of(saved).as_ref())
    }

    /// Locks the file before it gets its name, so that no other copy finds it unlocked.
    fn new(home: &Home, name: String) -> Option<Self> {
        let folder = home.data(IN_USE).ok()?;
        let path = folder.join(format!("{name}.{}", home.process));
        file::make_folder_of(&path).ok()?;
        let (_locked, draft) = file::draft_beside(&path).ok()?;
        // On a file system without locks, no claim counts.
        let _ = _locked.try_lock();
        fs::rename(draft, &path).ok()?;
        Some(Self { path, _locked })
    }
}

impl Drop for Claim {
    /// Removes the file.
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// The claims of the other running copies.
pub struct OtherClaims(HashSet<String>);

impl OtherClaims {
    /// Reads the claims, and removes those that killed copies left.
    pub fn read(home: &Home) -> Self {
        let entries = home.data(IN_USE).and_then(fs::read_dir).into_iter();
        let names = entries.flatten().flatten().filter_map(|entry| {
            let (path, name) = (entry.path(), entry.file_name());
            let (name, process) = name.to_str()?.split_once('.')?;
            (process.parse::<u32>().ok()? != home.process).then_some(())?;
            if let Err(TryLockError::WouldBlock) = file::open(&path).ok()??.try_lock_shared() {
                return Some(name.to_owned());
            }
            let _ = fs::remove_file(path);
            None
        });
        Self(names.collect())
    }

    /// Whether another copy is using `saved`.
    pub fn cover(&self, saved: &GameRecord) -> bool {
        self.0.contains(&name_of(saved))
    }
}

/// The name that a game is claimed by: its id, or its series' name if it is a network game.
pub fn name_of(saved: &GameRecord) -> String {
    let link = saved.link();
    let series = link.and_then(|link| Some(series_name(link.role, &link.code.parse().ok()?)));
    series.unwrap_or_else(|| saved.stamp.id.to_string())
}

/// The name of one side of a network series. It is hashed, because a code may not suit a file name.
fn series_name(role: Role, code: &Code) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(code);
    format!("{role:?}-{hash:016x}")
}
