//! The settings file.

use std::io;

use super::file::{self, shown};
use super::home::{Home, Warnings};
use crate::store::record::{Setting, Settings, SettingsFile, Unreadable};
use crate::util::input;

/// The file's name.
const SETTINGS: &str = "settings.toml";
/// How many bad lines are named one by one.
const FAULTS_SHOWN: usize = 3;

impl Home {
    /// The remembered settings, with the default for each that is missing or bad.
    pub fn settings(&self, warnings: &mut Warnings) -> Settings {
        let path = self.config(SETTINGS).ok();
        let load = |path| Some((self.load(path, decode, warnings)?, shown(path)));
        let Some((file, path)) = path.as_deref().and_then(load) else {
            return Settings::default();
        };
        let named = file.faults.iter().take(FAULTS_SHOWN);
        warnings.extend(named.map(|fault| format!("{path}, {fault}. That line is ignored.")));
        if let more @ 1.. = file.faults.len().saturating_sub(FAULTS_SHOWN) {
            warnings.push(format!("So are {more} more."));
        }
        file.settings
    }

    /// Changes these values in the file, or warns that it cannot. Games are saved either way.
    pub(super) fn remember(&self, changes: &[Setting], warnings: &mut Warnings) {
        // A newer file is left alone, as the player was told when it was read.
        if let Err(cause) = self.rewrite(changes, warnings)
            && !is_newer(&cause)
        {
            let place = self
                .config(SETTINGS)
                .map(|path| format!(" in {}", shown(&path)));
            let place = place.unwrap_or_default();
            warnings.push(format!("Cannot keep the settings{place}: {cause}."));
        }
    }

    /// Changes these values in the file as it is now, and nothing else in it.
    fn rewrite(&self, changes: &[Setting], warnings: &mut Warnings) -> io::Result<()> {
        let (path, lock) = (self.config(SETTINGS)?, self.lock()?);
        let file = match Self::load_to_replace(&path, decode, &lock, warnings)? {
            Some(file) => file,
            None => SettingsFile::read(&SettingsFile::template()).map_err(io::Error::other)?,
        };
        file::replace(&path, file.with(changes).as_bytes(), &lock)
    }
}

/// Reads the file however an editor has saved it.
fn decode(bytes: &[u8]) -> Result<SettingsFile, Unreadable> {
    SettingsFile::read(&input::decode(bytes))
}

/// Whether a write was refused because a newer release made the file.
fn is_newer(cause: &io::Error) -> bool {
    let inner = cause.get_ref();
    inner.is_some_and(|inner| inner.downcast_ref() == Some(&Unreadable::Newer))
}
