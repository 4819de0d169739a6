//! The lock that copies of the program take turns with when they write.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{io, thread};

/// How long to wait for the lock. A copy that holds it for longer has probably been stopped.
const TIMEOUT: Duration = Duration::from_millis(500);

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
                _ if is_stuck.load(Relaxed) || started.elapsed() > TIMEOUT => break (None, None),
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
pub fn is_older_than(path: &Path, age: Duration) -> bool {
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
