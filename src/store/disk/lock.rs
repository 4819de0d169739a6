//! The lock that copies of the program take turns with when they write.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// How long to wait for the lock. A copy that holds it for longer has probably been stopped.
const TIMEOUT: Duration = Duration::from_millis(500);

/// The lock, or the fact that the wait for it ran out. Games and results are written either way.
pub struct WriteLock(Option<File>);

impl WriteLock {
    /// Waits for the lock on the file at `path`. Once it `is_stuck`, it is only tried, until it is free.
    pub fn take(path: &Path, is_stuck: &AtomicBool) -> io::Result<Self> {
        let mut options = File::options();
        let file = options.create(true).append(true).read(true).open(path)?;
        let started = Instant::now();
        // Any other error means that the file system has no locks.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if is_stuck.load(Relaxed) || started.elapsed() > TIMEOUT {
                is_stuck.store(true, Relaxed);
                return Ok(Self(None));
            }
            thread::sleep(Duration::from_millis(2));
        }
        is_stuck.store(false, Relaxed);
        Ok(Self(Some(file)))
    }

    /// Whether this copy got the lock.
    pub const fn is_held(&self) -> bool {
        self.0.is_some()
    }

    /// Fails unless the lock is held, for a write that could otherwise undo another copy's.
    pub fn require(&self) -> io::Result<()> {
        let refusal = || io::Error::other("another copy keeps the folder locked");
        self.is_held().then_some(()).ok_or_else(refusal)
    }
}
