//! Bounded reads, atomic replacement, appends that roll back, and the lock that copies of the program take turns with to write.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::store::record::Unreadable;
use crate::util::text::printable;

/// The largest game, settings file or line of the history. The longest game takes a fifth of it.
pub const MAX_BYTES: usize = 256 * 1024;
/// What the name of a file starts with while it is being written.
const DRAFT: &str = ".draft";

/// How long a draft is left for its writer, who may have been suspended.
const DRAFT_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

/// The most characters of a path that a message shows.
const PATH_CHARS: usize = 300;

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), PATH_CHARS)
}

/// The sentence for a read that failed.
pub fn cannot_read(path: &Path, cause: &io::Error) -> String {
    format!("Cannot read {}: {cause}.", shown(path))
}

/// Turns the error for something that is not there into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// Opens an ordinary file, if there is one; anything else might never open, or never end.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    match if_present(fs::metadata(path))? {
        Some(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => if_present(File::open(path)),
    }
}

/// What `parse` makes of the file at `path`, which is refused past [`MAX_BYTES`]; `None` if absent.
pub fn read<T>(
    path: &Path,
    parse: impl Fn(&[u8]) -> Result<T, Unreadable>,
) -> io::Result<Option<Result<T, Unreadable>>> {
    let Some(file) = open(path)? else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let too_long = || Unreadable::damaged(format!("over {} KiB", MAX_BYTES / 1024));
    let fits = (bytes.len() <= MAX_BYTES).then(|| parse(&bytes));
    Ok(Some(fits.unwrap_or_else(|| Err(too_long()))))
}

/// Whether nobody has permission to write the file at `path`. This is honoured for root too.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
}

/// Refuses a read-only file, and makes the folder for a new one.
fn prepare_to_write(path: &Path) -> io::Result<()> {
    if is_read_only(path) {
        let name = shown(Path::new(path.file_name().unwrap_or_default()));
        return Err(io::Error::other(format!("{name} is read-only")));
    }
    make_folder_of(path)
}

/// Creates an empty file beside `path`, for its owner alone and under a name that no other writer has, and gives that name too.
pub fn draft_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let draft = path.with_file_name(format!("{DRAFT}-{:x}", random()));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let options = options.read(true).write(true).create_new(true);
    Ok((options.open(&draft)?, draft))
}

/// Removes the drafts in `folder` that are too old for any copy to be writing them.
pub fn remove_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT);
        if is_draft && is_older_than(&entry.path(), DRAFT_LIFE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Who may read a file once it is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Those who could before. A new file is its owner's alone.
    AsBefore,
    Owner,
}

/// Makes `bytes` the file at `path`. A kill or a power cut leaves the old file or the new.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers, _: &WriteLock) -> io::Result<()> {
    prepare_to_write(path)?;
    // A link, such as one into a folder of dotfiles, stays a link.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (mut file, draft) = draft_beside(path)?;
    if readers == Readers::AsBefore {
        // Some file systems have no modes.
        let _ = fs::metadata(path).and_then(|old| file.set_permissions(old.permissions()));
    }
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    let placed = written.and_then(|()| fs::rename(&draft, path));
    placed.inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder_of(path);
    Ok(())
}

/// Adds whole `lines` to a file, after ending any incomplete line there. A failure adds nothing.
pub fn append(path: &Path, lines: &[u8], _: &WriteLock) -> io::Result<()> {
    prepare_to_write(path)?;
    let mut options = File::options();
    let mut file = options.create(true).read(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    let mut last = [b'\n'];
    if length > 0 {
        file.seek(SeekFrom::Start(length - 1))?;
        file.read_exact(&mut last)?;
    }
    let gap: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
    let bytes = [gap, lines].concat();
    let written = file.write_all(&bytes).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(roll_back(path, length, &bytes)))?;
    if length == 0 {
        sync_folder_of(path);
    }
    Ok(())
}

/// Cuts a file back to `length`, unless another copy has added to it since the failed write of `bytes`.
pub fn roll_back(path: &Path, length: u64, bytes: &[u8]) -> io::Result<()> {
    // Windows refuses to shorten a file through a handle that was opened to append.
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut added = Vec::new();
    file.seek(SeekFrom::Start(length))?;
    file.read_to_end(&mut added)?;
    if bytes.starts_with(&added) {
        file.set_len(length)?;
    }
    Ok(())
}

/// Makes a new name in a folder survive a power cut, on systems that let a folder be synced.
fn sync_folder_of(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

/// Makes the folders that `path` lies in, for their owner alone: a saved game may hold a join code.
pub fn make_folder_of(path: &Path) -> io::Result<()> {
    let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) else {
        return Ok(());
    };
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    sync_folder_of(folder);
    Ok(())
}

/// The first of `name(1)`, `name(2)` and so on that nothing has taken. Only the lock keeps it free.
pub fn unused_path(name: impl Fn(u32) -> PathBuf, lock: &WriteLock) -> io::Result<PathBuf> {
    lock.require()?;
    let mut paths = (1..u32::MAX).map(name);
    let free = paths.find(|path| path.symlink_metadata().is_err());
    Ok(free.ok_or(ErrorKind::AlreadyExists)?)
}

/// A random number for a file's name; the standard library seeds each `RandomState` from the system.
pub fn random() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

/// How long to wait for the lock. A copy that holds it for longer has probably been stopped.
const LOCK_TIMEOUT: Duration = Duration::from_millis(500);

/// How old a marker must be to count as a killed copy's.
const MARKER_LIFE: Duration = Duration::from_secs(10);

/// The lock, or the fact that the wait for it ran out. Games and results are written either way.
pub struct WriteLock {
    file: Option<File>,
    /// On a file system without locks, the file whose existence stands for the lock.
    marker: Option<PathBuf>,
}

impl WriteLock {
    /// Waits for the lock on the file at `path`. Once it `is_stuck`, it is only tried, until it is free.
    pub fn take(path: &Path, is_stuck: &AtomicBool) -> io::Result<Self> {
        let mut options = File::options();
        let file = options.create(true).append(true).read(true).open(path)?;
        Ok(Self::wait(file, path, File::try_lock, is_stuck))
    }

    /// Waits until `try_lock` gets the lock on `file`, or where that has no locks, for the marker beside `path`.
    fn wait(
        file: File,
        path: &Path,
        try_lock: fn(&File) -> Result<(), TryLockError>,
        is_stuck: &AtomicBool,
    ) -> Self {
        let (started, held) = (Instant::now(), path.with_extension("held"));
        let (file, marker) = loop {
            match try_lock(&file) {
                Ok(()) => break (Some(file), None),
                Err(TryLockError::Error(_)) if take_marker(&held) => {
                    break (Some(file), Some(held));
                }
                _ if is_stuck.load(Relaxed) || started.elapsed() > LOCK_TIMEOUT => {
                    break (None, None);
                }
                _ => thread::sleep(Duration::from_millis(2)),
            }
        };
        is_stuck.store(file.is_none(), Relaxed);
        Self { file, marker }
    }

    /// Fails unless the lock is held, for a write that could otherwise undo another copy's.
    pub fn require(&self) -> io::Result<()> {
        let refusal = || io::Error::other("another copy keeps the folder locked");
        self.file.as_ref().map(drop).ok_or_else(refusal)
    }
}

impl Drop for WriteLock {
    /// Removes any marker.
    fn drop(&mut self) {
        let _ = self.marker.as_ref().map(fs::remove_file);
    }
}

/// Creates the marker at `path`, unless a running copy has it.
fn take_marker(path: &Path) -> bool {
    if is_older_than(path, MARKER_LIFE) {
        let _ = fs::remove_file(path);
    }
    File::create_new(path).is_ok()
}

/// Whether the file at `path` was last written more than `age` ago.
fn is_older_than(path: &Path, age: Duration) -> bool {
    let written = fs::metadata(path).and_then(|it| it.modified());
    written.is_ok_and(|time| time.elapsed().is_ok_and(|it| it > age))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_take_turns_on_a_file_system_without_locks() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("lock");
        let take = || {
            let no_locks = |_: &File| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
            WriteLock::wait(
                File::create(&path).unwrap(),
                &path,
                no_locks,
                &AtomicBool::new(true),
            )
        };
        let first = take();
        assert!(first.require().is_ok() && take().require().is_err());
        drop(first);
        std::mem::forget(take());
        assert!(take().require().is_err());
        let marker = File::create(path.with_extension("held")).unwrap();
        marker
            .set_modified(std::time::SystemTime::now() - 2 * MARKER_LIFE)
            .unwrap();
        assert!(take().require().is_ok());
    }
}
