//! A file that only grows: a record a line, added at the end and read from the end.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;

use super::file::{self, Lock, MAX_BYTES, shown};
use super::home::{Home, Warnings};
use super::lines::Backwards;
use crate::store::record::{self, Unreadable};

/// The largest log that is read: some four million games.
const MAX_LOG_BYTES: u64 = 1 << 30;

/// One such file, of records of type `T`.
pub struct Log<T> {
    /// Its name in the data folder.
    pub name: &'static str,
    pub decode: fn(&[u8]) -> Result<T, Unreadable>,
}

/// The lines that one reading passed over.
#[derive(Default)]
struct Skipped {
    newer: usize,
    damaged: usize,
    /// The damaged lines, newest first, until there are [`MAX_BYTES`] of them.
    copy: Vec<u8>,
}

impl<T: Serialize> Log<T> {
    /// Adds a record, at a cost that does not grow with the file.
    pub fn add(&self, home: &Home, record: &T, lock: &Lock) -> io::Result<()> {
        append(&home.data(self.name)?, &record::encode(record)?, lock)
    }

    /// Gives `take` the records in the first `unread` bytes, or in all, last first, while it wants
    /// more. Returns how many bytes are then unread.
    pub fn read(
        &self,
        home: &Home,
        unread: Option<u64>,
        mut take: impl FnMut(T) -> bool,
        warnings: &mut Warnings,
    ) -> u64 {
        let Ok(path) = home.data(self.name) else {
            return 0;
        };
        let mut skipped = Skipped::default();
        let wants_more = |line: &[u8]| self.record(line, &mut skipped).is_none_or(&mut take);
        let read = scan(home, &path, unread, wants_more);
        skipped.report(home, &path, warnings);
        let read = read.inspect_err(|cause| warnings.push(file::cannot_read(&path, cause)));
        read.unwrap_or(0)
    }

    /// The record on `line`, or else a note of why there is none.
    fn record(&self, line: &[u8], skipped: &mut Skipped) -> Option<T> {
        match (line.len() <= MAX_BYTES).then(|| (self.decode)(line)) {
            Some(Ok(record)) => return Some(record),
            Some(Err(Unreadable::Newer)) => skipped.newer += 1,
            _ => {
                skipped.damaged += 1;
                if skipped.copy.len() < MAX_BYTES {
                    skipped.copy.extend(line.iter().chain(b"\n"));
                }
            }
        }
        None
    }
}

impl Skipped {
    /// Sets the damaged lines of the log at `path` aside, and says what was passed over.
    fn report(&self, home: &Home, path: &Path, warnings: &mut Warnings) {
        let lines = |count| if count == 1 { "line" } else { "lines" };
        if let count @ 1.. = self.newer {
            let (lines, path) = (lines(count), shown(path));
            warnings.push(format!(
                "Skipped {count} {lines} from a newer version of this program in {path}"
            ));
        }
        if let count @ 1.. = self.damaged {
            let aside = path.with_added_extension("damaged");
            let place = match self.copy_to(home, &aside) {
                Ok(()) => format!("set aside in {}", shown(&aside)),
                Err(_) => format!("left in {}", shown(path)),
            };
            warnings.push(format!("Skipped {count} damaged {}, {place}", lines(count)));
        }
    }

    /// Adds to the file `aside` those damaged lines that it lacks.
    fn copy_to(&self, home: &Home, aside: &Path) -> io::Result<()> {
        let lock = home.lock()?;
        let mut old = Vec::new();
        if let Some(file) = file::open(aside)? {
            file.take(16 * MAX_BYTES as u64).read_to_end(&mut old)?;
        }
        let ends_line = |byte: &u8| *byte == b'\n';
        let mut known: HashSet<&[u8]> = old.split_inclusive(ends_line).collect();
        let mut new: Vec<&[u8]> = self.copy.split_inclusive(ends_line).collect();
        new.retain(|line| known.insert(line));
        append(aside, &new.concat(), &lock)
    }
}

/// Goes back through the lines that are not blank, and returns how many bytes are left before them.
fn scan(
    home: &Home,
    path: &Path,
    unread: Option<u64>,
    mut wants_more: impl FnMut(&[u8]) -> bool,
) -> io::Result<u64> {
    let Some(file) = file::open(path)? else {
        return Ok(0);
    };
    let end = unread.map_or_else(|| length(home, &file), Ok)?;
    let mut lines = Backwards::new(file, end);
    while let Some(line) = lines.previous()? {
        if !line.trim_ascii().is_empty() && !wants_more(&line) {
            break;
        }
    }
    Ok(lines.unread())
}

/// A log's length, at a moment when no other copy has written half a line.
fn length(home: &Home, log: &File) -> io::Result<u64> {
    let _lock = home.lock();
    match log.metadata()?.len() {
        length @ ..=MAX_LOG_BYTES => Ok(length),
        _ => Err(io::Error::other("it is over 1 GiB")),
    }
}

/// Adds whole `lines` to a file, clear of any torn line at its end. A failure adds nothing.
fn append(path: &Path, lines: &[u8], _: &Lock) -> io::Result<()> {
    let mut file = File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)?;
    let length = file.metadata()?.len();
    let mut last = [b'\n'];
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let gap: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
    let written = file.write_all(&[gap, lines].concat());
    written.inspect_err(|_| drop(file.set_len(length)))?;
    file.sync_all()?;
    if length == 0 {
        file::sync_folder_of(path);
    }
    Ok(())
}
