//! The few careful ways in which files are locked, read and written.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::store::record::Unreadable;
use crate::util::text::printable;

/// The largest game, settings file or line of the history. The longest game takes a fifth of it.
pub const MAX_BYTES: usize = 256 * 1024;
/// How long to wait for another copy's lock: that copy may have been suspended in mid-write.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
/// The most characters of a path that a message shows.
const PATH_CHARS: usize = 300;

/// Proof that no other copy of the program is writing, until it is dropped.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits for the lock on the file at `path`.
    pub fn take(path: &Path) -> io::Result<Self> {
        make_folder_of(path)?;
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path)?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    thread::sleep(Duration::from_millis(2));
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::other("another copy keeps the folder locked"));
                }
                // Where the file system has no locks, saving is still better than not.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _file: file }),
            }
        }
    }
}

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
    Ok(Some(match bytes.len() {
        ..=MAX_BYTES => parse(&bytes),
        _ => Err(Unreadable::damaged(format!(
            "over {} KiB",
            MAX_BYTES / 1024
        ))),
    }))
}

/// Makes `bytes` the file at `path`. A kill or a power cut leaves the old file or the new.
pub fn replace(path: &Path, bytes: &[u8], _: &Lock) -> io::Result<()> {
    make_folder_of(path)?;
    // A link, such as one into a folder of dotfiles, stays a link.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // The lock makes one name enough, so that kills leave no litter.
    let draft = path.with_file_name(".draft");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        // The file system's own stamp is too coarse to tell which of two games is the later.
        let _ = file.set_modified(SystemTime::now());
        file.sync_all()
    });
    let placed = written.and_then(|()| fs::rename(&draft, path));
    placed.inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder_of(path);
    Ok(())
}

/// Makes a new name in a folder outlast a power cut, on systems that let a folder be synced.
pub fn sync_folder_of(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

/// Makes the folders that `path` lies in, for their owner alone: a saved game may hold a join code.
fn make_folder_of(path: &Path) -> io::Result<()> {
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

/// The first of `name(1)`, `name(2)` and so on that nothing has taken.
pub fn unused(name: impl Fn(u32) -> PathBuf, _: &Lock) -> io::Result<PathBuf> {
    let free = (1..u32::MAX)
        .map(name)
        .find(|path| path.symlink_metadata().is_err());
    Ok(free.ok_or(ErrorKind::AlreadyExists)?)
}

/// Renames a file to a name that the program never reads or replaces.
pub fn set_aside(path: &Path, lock: &Lock) -> io::Result<PathBuf> {
    let aside = unused(|n| path.with_added_extension(format!("damaged-{n}")), lock)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}
