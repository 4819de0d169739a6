//! Reads a log, which is a file with one record on each line, from its newest end.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use super::damaged;
use super::file::{self, MAX_BYTES, shown};
use super::home::{Home, Warnings};
use super::reverse_lines::ReverseLines;
use crate::store::record::{self, Record, Unreadable};

/// The largest log that is read: some four million games.
const MAX_LOG_BYTES: u64 = 1 << 30;

/// The lines that one reading passed over.
#[derive(Default)]
struct Skipped {
    newer: usize,
    damaged: usize,
    /// The damaged lines, newest first, until there are [`MAX_BYTES`] of them.
    copy: Vec<u8>,
}

/// Gives `take` the records in the first `unread` bytes of the log `name`, or in all of it, last
/// first, while it wants more. Returns how many bytes are then unread.
pub fn read<T: Record>(
    home: &Home,
    name: &str,
    unread: Option<u64>,
    take: impl FnMut(T) -> bool,
    warnings: &mut Warnings,
) -> u64 {
    let span = read_span(home, name, (0, unread), take, warnings);
    span.map_or(0, |span| span.start)
}

/// Gives `take` every record after the first `start` bytes, last first. Returns the log's length,
/// unless it could not be read.
pub fn read_from<T: Record>(
    home: &Home,
    name: &str,
    start: u64,
    mut take: impl FnMut(T),
    warnings: &mut Warnings,
) -> Option<u64> {
    let take = |record| {
        take(record);
        true
    };
    read_span(home, name, (start, None), take, warnings).map(|span| span.end)
}

/// Gives `take` the records between two offsets, last first, and returns the bytes that it took.
fn read_span<T: Record>(
    home: &Home,
    name: &str,
    between: (u64, Option<u64>),
    mut take: impl FnMut(T) -> bool,
    warnings: &mut Warnings,
) -> Option<Range<u64>> {
    let path = home.data(name).ok()?;
    let mut skipped = Skipped::default();
    let wants_more = |line: &[u8]| skipped.decode(line).is_none_or(&mut take);
    let read = scan(home, &path, between, wants_more);
    skipped.report(home, &path, warnings);
    read.inspect_err(|cause| warnings.push(file::cannot_read(&path, cause)))
        .ok()
}

impl Skipped {
    /// The record on `line`. If there is none, the line is counted as skipped.
    fn decode<T: Record>(&mut self, line: &[u8]) -> Option<T> {
        match (line.len() <= MAX_BYTES).then(|| record::decode(line)) {
            Some(Ok(record)) => return Some(record),
            Some(Err(Unreadable::Newer)) => self.newer += 1,
            _ => {
                self.damaged += 1;
                if self.copy.len() < MAX_BYTES {
                    self.copy.extend(line.iter().chain(b"\n"));
                }
            }
        }
        None
    }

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
            let place = match damaged::set_lines_aside(home, path, &self.copy) {
                Ok(aside) => format!("set aside in {}", shown(&aside)),
                Err(_) => format!("left in {}", shown(path)),
            };
            warnings.push(format!("Skipped {count} damaged {}, {place}", lines(count)));
        }
    }
}

/// Goes back through the lines that are not blank, from `end` as far as `start`, and returns their bytes.
fn scan(
    home: &Home,
    path: &Path,
    (start, end): (u64, Option<u64>),
    mut wants_more: impl FnMut(&[u8]) -> bool,
) -> io::Result<Range<u64>> {
    let Some(file) = file::open(path)? else {
        return Ok(0..0);
    };
    let end = end.map_or_else(|| length(home, &file), Ok)?;
    let mut lines = ReverseLines::new(file, end);
    while lines.unread() > start
        && let Some(line) = lines.previous()?
    {
        if !line.trim_ascii().is_empty() && !wants_more(&line) {
            break;
        }
    }
    Ok(lines.unread()..end)
}

/// A log's length, at a moment when no other copy has written half a line.
fn length(home: &Home, log: &File) -> io::Result<u64> {
    let _lock = home.lock();
    match log.metadata()?.len() {
        length @ ..=MAX_LOG_BYTES => Ok(length),
        _ => Err(io::Error::other("it is over 1 GiB")),
    }
}
