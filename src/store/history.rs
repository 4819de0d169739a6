//! The history: a line for each result, added at the end and read from the end.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::home::{self, Home, Lock, MAX_BYTES, Warnings, shown};
use super::lines::Backwards;
use crate::record::{self, Bookmark, Finished, Page, Statistics, Unreadable};

/// The file's name.
const HISTORY: &str = "history.jsonl";
/// The largest history that is read: some four million games.
const MAX_HISTORY_BYTES: u64 = 1 << 30;
/// How many games make a page.
const PAGE: usize = 200;

/// The lines that one reading passed over.
#[derive(Default)]
struct Skipped {
    newer: usize,
    damaged: usize,
    /// The damaged lines, newest first, until there are [`MAX_BYTES`] of them.
    copy: Vec<u8>,
}

impl Skipped {
    /// The game on `line`, or else a note of why there is none.
    fn read(&mut self, line: &[u8]) -> Option<Finished> {
        let fits = line.len() <= MAX_BYTES;
        match fits.then(|| Finished::decode(line)) {
            Some(Ok(finished)) => return Some(finished),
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
}

impl Home {
    /// Adds a line to the history, however long that is.
    pub(super) fn add_to_history(&self, finished: &Finished, lock: &Lock) -> io::Result<()> {
        append(&self.data(HISTORY)?, &record::encode(finished)?, lock)
    }

    /// The next games back from `bookmark`.
    pub fn history_page(&self, bookmark: Bookmark, warnings: &mut Warnings) -> Page {
        let mut games = Vec::new();
        let take = |finished| {
            games.push(finished);
            games.len() < PAGE
        };
        let next = self.read_history(bookmark, take, warnings);
        Page { games, next }
    }

    /// Counts the whole history.
    pub fn statistics(&self, warnings: &mut Warnings) -> Statistics {
        let mut statistics = Statistics::default();
        let take = |finished: Finished| {
            statistics.count(&finished.played);
            true
        };
        self.read_history(Bookmark::default(), take, warnings);
        statistics
    }

    /// Gives `take` each game back from `bookmark` while it wants more, and says where that ended.
    fn read_history(
        &self,
        mut bookmark: Bookmark,
        take: impl FnMut(Finished) -> bool,
        warnings: &mut Warnings,
    ) -> Option<Bookmark> {
        let path = self.data(HISTORY).ok()?;
        let mut skipped = Skipped::default();
        let read = self.scan(&path, &mut bookmark, &mut skipped, take);
        self.report(&path, &skipped, warnings);
        let read = read.inspect_err(|cause| warnings.push(home::cannot_read(&path, cause)));
        (read.is_ok() && bookmark.unread > Some(0)).then_some(bookmark)
    }

    /// Moves `bookmark` back through the file at `path`.
    fn scan(
        &self,
        path: &Path,
        bookmark: &mut Bookmark,
        skipped: &mut Skipped,
        mut take: impl FnMut(Finished) -> bool,
    ) -> io::Result<()> {
        let Some(file) = home::open(path)? else {
            return Ok(());
        };
        let end = bookmark.unread.map_or_else(|| self.length(&file), Ok)?;
        let mut lines = Backwards::new(file, end);
        while let Some(line) = lines.previous()? {
            if !line.trim_ascii().is_empty()
                && let Some(finished) = skipped.read(&line)
                && bookmark.seen.insert(finished.id)
                && !take(finished)
            {
                break;
            }
        }
        bookmark.unread = Some(lines.unread());
        Ok(())
    }

    /// The history's length, at a moment when no other copy has written half a line.
    fn length(&self, history: &File) -> io::Result<u64> {
        let _lock = self.lock();
        match history.metadata()?.len() {
            length @ ..=MAX_HISTORY_BYTES => Ok(length),
            _ => Err(io::Error::other("it is over 1 GiB")),
        }
    }

    /// Sets the damaged lines aside, and says what was passed over.
    fn report(&self, path: &Path, skipped: &Skipped, warnings: &mut Warnings) {
        let lines = |count| if count == 1 { "line" } else { "lines" };
        if let count @ 1.. = skipped.newer {
            let (lines, path) = (lines(count), shown(path));
            warnings.push(format!(
                "Skipped {count} {lines} from a newer version of this program in {path}"
            ));
        }
        if let count @ 1.. = skipped.damaged {
            let aside = path.with_added_extension("damaged");
            let place = match self.copy_aside(&skipped.copy, &aside) {
                Ok(()) => format!("set aside in {}", shown(&aside)),
                Err(_) => format!("left in {}", shown(path)),
            };
            let lines = lines(count);
            warnings.push(format!(
                "Skipped {count} damaged {lines} of the history, {place}"
            ));
        }
    }

    /// Adds to the file `aside` those of `lines` that it lacks.
    fn copy_aside(&self, lines: &[u8], aside: &Path) -> io::Result<()> {
        let lock = self.lock()?;
        let mut old = Vec::new();
        if let Some(file) = home::open(aside)? {
            file.take(16 * MAX_BYTES as u64).read_to_end(&mut old)?;
        }
        let ends_line = |byte: &u8| *byte == b'\n';
        let mut known: HashSet<&[u8]> = old.split_inclusive(ends_line).collect();
        let mut new: Vec<&[u8]> = lines.split_inclusive(ends_line).collect();
        new.retain(|line| known.insert(line));
        append(aside, &new.concat(), &lock)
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
        home::sync_folder_of(path);
    }
    Ok(())
}
