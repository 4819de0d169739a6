//! Sets damaged files and lines aside, and leaves files from a newer version alone.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::file::{self, MAX_BYTES, WriteLock, shown};
use super::home::{Home, Warnings};
use crate::store::record::Unreadable;

/// What `parse` makes of the file at `path`, if there is one. A damaged one is set aside.
pub fn read_or_set_aside<T>(
    home: &Home,
    path: &Path,
    parse: impl Fn(&[u8]) -> Result<T, Unreadable>,
    warnings: &mut Warnings,
) -> Option<T> {
    let read = file::read(path, &parse);
    let read = read.inspect_err(|cause| warnings.push(file::cannot_read(path, cause)));
    let fault = match read.ok()?? {
        Ok(record) => return Some(record),
        Err(fault) => fault,
    };
    // Another copy may have put a sound file there since it was read.
    let still_bad = || matches!(file::read(path, &parse), Ok(Some(Err(_))));
    let lock = (fault != Unreadable::Newer).then(|| home.lock().ok());
    let lock = lock.flatten().filter(|_| still_bad());
    let moved = lock.and_then(|lock| set_aside(path, &fault, &lock).ok());
    warnings.push(moved.unwrap_or_else(|| format!("{} {fault}, and was left alone.", shown(path))));
    None
}

/// Renames a file to a name that the program never reads or replaces, and returns the warning.
pub fn set_aside(path: &Path, fault: &Unreadable, lock: &WriteLock) -> io::Result<String> {
    let aside = file::unused_path(|n| path.with_added_extension(format!("damaged-{n}")), lock)?;
    fs::rename(path, &aside)?;
    let aside = shown(&aside);
    Ok(format!("A file {fault}, and was set aside as {aside}"))
}

/// Copies damaged `lines` of the log at `path` to a file beside it, each once, and returns that file.
pub fn set_lines_aside(home: &Home, path: &Path, lines: &[u8]) -> io::Result<PathBuf> {
    let (aside, lock) = (path.with_added_extension("damaged"), home.lock()?);
    let mut old = Vec::new();
    if let Some(file) = file::open(&aside)? {
        file.take(16 * MAX_BYTES as u64).read_to_end(&mut old)?;
    }
    let ends_line = |byte: &u8| *byte == b'\n';
    let mut known: HashSet<&[u8]> = old.split_inclusive(ends_line).collect();
    let mut new: Vec<&[u8]> = lines.split_inclusive(ends_line).collect();
    new.retain(|line| known.insert(line));
    file::append(&aside, &new.concat(), &lock).map(|()| aside)
}
