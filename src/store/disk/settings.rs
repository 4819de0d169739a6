//! Reads and rewrites the settings file.

use std::io;

use super::file::{self, shown};
use super::{Home, Warnings, damaged};
use crate::store::record::{Setting, Settings, SettingsFile, Unreadable};

/// The file's name.
const SETTINGS: &str = "settings.toml";
/// How many bad lines are named one by one.
const FAULTS_SHOWN: usize = 3;

/// The remembered settings, with the default for each that is missing or bad.
pub fn read_settings(home: &Home, warnings: &mut Warnings) -> Settings {
    let path = home.config(SETTINGS).unwrap_or_default();
    let Some(file) = damaged::read_or_set_aside(home, &path, decode, warnings) else {
        return Settings::default();
    };
    let path = shown(&path);
    let named = file.faults.iter().take(FAULTS_SHOWN);
    warnings.extend(named.map(|fault| format!("{path}, {fault}. That line is ignored.")));
    if let more @ 1.. = file.faults.len().saturating_sub(FAULTS_SHOWN) {
        warnings.push(format!("So are {more} more."));
    }
    file.settings
}

/// Changes these values in the file, or warns that it cannot.
pub fn write_settings(home: &Home, changes: &[Setting], warnings: &mut Warnings) {
    if let Err(cause) = rewrite(home, changes, warnings) {
        let path = home.config(SETTINGS);
        let place = path.map_or(String::new(), |path| format!(" in {}", shown(&path)));
        warnings.push(format!("Cannot keep the settings{place}: {cause}."));
    }
}

/// Changes these values in the file as it is now, and nothing else in it.
fn rewrite(home: &Home, changes: &[Setting], warnings: &mut Warnings) -> io::Result<()> {
    let (path, lock) = (home.config(SETTINGS)?, home.lock()?);
    lock.require()?;
    let read = |bytes: &[u8]| Ok((decode(bytes)?, bytes.to_vec()));
    let found = match file::read(&path, read)?.transpose() {
        Ok(found) => found,
        // The player was told when it was read.
        Err(Unreadable::Newer) => return Ok(()),
        Err(fault) => {
            warnings.push(damaged::set_aside(&path, &fault, &lock)?);
            None
        }
    };
    let template = || read(SettingsFile::template().as_bytes()).map_err(io::Error::other);
    let (settings, old) = found.map_or_else(template, Ok)?;
    let text = encode(&settings.with(changes), &old);
    file::replace(&path, &text, file::Readers::AsBefore, &lock)
}

/// The bytes of `text`. Those of the `old` file that were not UTF-8, as in an old editor's comments, go back in.
fn encode(text: &str, old: &[u8]) -> Vec<u8> {
    let invalid = old.utf8_chunks().map(|chunk| chunk.invalid());
    let mut strays = invalid.filter(|it| !it.is_empty());
    let mut pieces = text.split(char::REPLACEMENT_CHARACTER).map(str::as_bytes);
    let first = pieces.next().unwrap_or_default().to_vec();
    pieces.fold(first, |bytes, piece| {
        let stray = strays.next().unwrap_or("\u{fffd}".as_bytes());
        [&bytes, stray, piece].concat()
    })
}

/// Reads the file however an editor has saved it.
fn decode(bytes: &[u8]) -> Result<SettingsFile, Unreadable> {
    SettingsFile::read(&encoding_rs::UTF_8.decode(bytes).0)
}
