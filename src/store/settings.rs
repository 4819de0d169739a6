//! The settings file.

use std::io;

use super::home::{self, Home, Warnings, shown};
use crate::record::{Setting, Settings, SettingsFile, Unreadable};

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

    /// Changes these values in the file as it is now, and nothing else in it.
    pub(super) fn remember(&self, changes: &[Setting], warnings: &mut Warnings) -> io::Result<()> {
        let (path, lock) = (self.config(SETTINGS)?, self.lock()?);
        let file = match Self::load_to_replace(&path, decode, &lock, warnings)? {
            Some(file) => file,
            None => SettingsFile::read(&SettingsFile::template()).map_err(io::Error::other)?,
        };
        home::replace(&path, file.with(changes).as_bytes(), &lock)
    }
}

/// Reads the file as UTF-8, or as an editor on Windows may have saved it.
fn decode(bytes: &[u8]) -> Result<SettingsFile, Unreadable> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    SettingsFile::read(&match (bytes, str::from_utf8(bytes)) {
        (_, Ok(text)) => text.to_owned(),
        ([0xff, 0xfe, ..], _) => wide(u16::from_le_bytes),
        ([0xfe, 0xff, ..], _) => wide(u16::from_be_bytes),
        _ => bytes.iter().copied().map(char::from).collect(),
    })
}
