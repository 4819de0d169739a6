//! `Log`: a file that only grows, with one record on each line. It is read from its newest end.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::marker::PhantomData;
use std::path::Path;

use super::file::{self, MAX_BYTES, WriteLock, shown};
use super::{Home, Warnings, damaged};
use crate::store::record::{self, Record, Unreadable};
use crate::util::text::counted;

/// The largest log that is read: some four million games.
const MAX_LOG_BYTES: u64 = 1 << 30;
/// How much is read at a time.
const CHUNK: u64 = 64 * 1024;

/// The log of this name in the data folder, whose records are of type `T`.
pub struct Log<T>(&'static str, PhantomData<T>);

impl<T: Record> Log<T> {
    /// The log in the file of this `name`.
    pub const fn named(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    /// Adds a line.
    pub fn append(&self, home: &Home, record: &T, lock: &WriteLock) -> io::Result<()> {
        file::append(&home.data(self.0)?, &record::encode(record)?, lock)
    }

    /// Every record, oldest first.
    pub fn all(&self, home: &Home, warnings: &mut Warnings) -> Vec<T> {
        let mut all = Vec::new();
        self.read_back(home, None, warnings, |record| {
            all.push(record);
            true
        });
        all.reverse();
        all
    }

    /// Gives `take` the records in the first `unread` bytes, or in all, last first, while it wants more.
    ///
    /// Returns how many bytes are then unread.
    pub fn read_back(
        &self,
        home: &Home,
        unread: Option<u64>,
        warnings: &mut Warnings,
        mut take: impl FnMut(T) -> bool,
    ) -> u64 {
        let (Ok(path), mut skipped) = (home.data(self.0), Skipped::default()) else {
            return 0;
        };
        let read = scan(home, &path, unread, |line| {
            skipped.decode(line).is_none_or(&mut take)
        });
        skipped.report(home, &path, warnings);
        read.inspect_err(|cause| warnings.push(file::cannot_read(&path, cause)))
            .unwrap_or(0)
    }
}

/// The lines that one reading passed over.
#[derive(Default)]
struct Skipped {
    newer: usize,
    damaged: usize,
    /// The damaged lines, newest first, until there are [`MAX_BYTES`] of them.
    copy: Vec<u8>,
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
        if self.newer > 0 {
            let (lines, path) = (counted(self.newer, "line"), shown(path));
            let warning = format!("Skipped {lines} from a newer version of this program in {path}");
            warnings.push(warning);
        }
        if self.damaged > 0 {
            let lines = counted(self.damaged, "damaged line");
            let place = match damaged::set_lines_aside(home, path, &self.copy) {
                Ok(aside) => format!("set aside in {}", shown(&aside)),
                Err(_) => format!("left in {}", shown(path)),
            };
            warnings.push(format!("Skipped {lines}, {place}"));
        }
    }
}

/// Goes back from `end` through the lines that are not blank, and returns how many bytes are then unread.
fn scan(
    home: &Home,
    path: &Path,
    end: Option<u64>,
    mut wants_more: impl FnMut(&[u8]) -> bool,
) -> io::Result<u64> {
    let Some(file) = file::open(path)? else {
        return Ok(0);
    };
    let end = end.map_or_else(|| length(home, &file), Ok)?;
    let mut lines = ReverseLines::new(file, end);
    while let Some(line) = lines.previous()?
        && (line.trim_ascii().is_empty() || wants_more(&line))
    {}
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

/// The lines of the first bytes of a file, backwards.
pub(super) struct ReverseLines<R> {
    file: R,
    /// Where in the file `buffer` starts.
    start: u64,
    /// What has been read, and not yet given out.
    buffer: Vec<u8>,
}

impl<R: Read + Seek> ReverseLines<R> {
    /// Starts `end` bytes into `file`.
    pub const fn new(file: R, end: u64) -> Self {
        Self {
            file,
            start: end,
            buffer: Vec::new(),
        }
    }

    /// How many bytes lie before the last line given out.
    pub const fn unread(&self) -> u64 {
        self.start + self.buffer.len() as u64
    }

    /// The line before, without its end. One past the limit is cut to a byte more than the limit.
    pub fn previous(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            if let Some(end) = self.buffer.iter().rposition(|&byte| byte == b'\n') {
                let line = self.buffer.split_off(end + 1);
                self.buffer.pop();
                return Ok(Some(cut(line)));
            }
            if self.start == 0 {
                let line = cut(std::mem::take(&mut self.buffer));
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            let length = self.start.min(CHUNK);
            self.start -= length;
            let mut chunk = vec![0; length as usize];
            self.file.seek(SeekFrom::Start(self.start))?;
            self.file.read_exact(&mut chunk)?;
            self.buffer = [chunk, cut(std::mem::take(&mut self.buffer))].concat();
        }
    }
}

/// As much of a line as shows that it is too long.
fn cut(mut line: Vec<u8>) -> Vec<u8> {
    line.truncate(MAX_BYTES + 1);
    line
}
