//! Where the files live, and what becomes of one that cannot be used.

use std::env;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use chrono::SubsecRound;

use super::file::{Lock, cannot_read, read, set_aside, shown};
use crate::store::record::{Time, Unreadable};

/// Sentences for the player about files, safe to print.
pub type Warnings = Vec<String>;

/// The data folder and the config folder. Neither is made until something is written.
#[derive(Clone, Debug)]
pub struct Home {
    /// `None` where the system names no home.
    folders: Option<(PathBuf, PathBuf)>,
}

impl Home {
    /// `CONNECT_FOUR_HOME`, or else the platform's usual folders.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("CONNECT_FOUR_HOME").filter(|set| !set.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        let own = |base: Option<PathBuf>| Some(base?.join(env!("CARGO_PKG_NAME")));
        let folders = own(dirs::data_dir()).zip(own(dirs::config_dir()));
        Self { folders }
    }

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        let folders = Some((folder.to_owned(), folder.to_owned()));
        Self { folders }
    }

    /// The path of `name` in the data folder.
    pub(super) fn data(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folders()?.0.join(name))
    }

    /// The path of `name` in the config folder.
    pub(super) fn config(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folders()?.1.join(name))
    }

    /// Waits for the right to write.
    pub(super) fn lock(&self) -> io::Result<Lock> {
        Lock::take(&self.data("lock")?)
    }

    /// What `parse` makes of the file at `path`, if there is one. A damaged one is set aside.
    pub(super) fn load<T>(
        &self,
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<T, Unreadable>,
        warnings: &mut Warnings,
    ) -> Option<T> {
        let fault = match read(path, &parse) {
            Ok(None) => return None,
            Ok(Some(Ok(record))) => return Some(record),
            Ok(Some(Err(fault))) => fault,
            Err(cause) => {
                warnings.push(cannot_read(path, &cause));
                return None;
            }
        };
        // Another copy may have put a sound file there since it was read.
        let still_bad = || matches!(read(path, &parse), Ok(Some(Err(_))));
        let lock = (fault != Unreadable::Newer).then(|| self.lock().ok());
        let lock = lock.flatten().filter(|_| still_bad());
        let moved = lock.and_then(|lock| set_aside(path, &lock).ok());
        warnings.push(fate(path, &fault, moved.as_deref()));
        None
    }

    /// What the file at `path` holds before it is replaced. A damaged one is set aside first,
    /// and a newer one is an error.
    pub(super) fn load_to_replace<T>(
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<T, Unreadable>,
        lock: &Lock,
        warnings: &mut Warnings,
    ) -> io::Result<Option<T>> {
        match read(path, parse)?.transpose() {
            Ok(record) => Ok(record),
            Err(Unreadable::Newer) => Err(io::Error::other(Unreadable::Newer)),
            Err(fault) => {
                warnings.push(fate(path, &fault, Some(&set_aside(path, lock)?)));
                Ok(None)
            }
        }
    }

    /// The sentence for a write that failed.
    pub(super) fn cannot_save(&self, cause: &io::Error) -> String {
        let place = self.folders.iter();
        let place: String = place
            .map(|both| format!(" in {}", shown(&both.0)))
            .collect();
        format!("Cannot save{place}: {cause}. You can still play.")
    }

    /// The data folder and the config folder.
    fn folders(&self) -> io::Result<&(PathBuf, PathBuf)> {
        let cause = "there is no home folder; set CONNECT_FOUR_HOME";
        let missing = || io::Error::new(ErrorKind::NotFound, cause);
        self.folders.as_ref().ok_or_else(missing)
    }
}

/// The time on this machine's clock, to the second.
pub fn now() -> Time {
    chrono::Local::now().fixed_offset().trunc_subsecs(0)
}

/// The sentence that says what is wrong with a file, and where it is now.
fn fate(path: &Path, fault: &Unreadable, moved: Option<&Path>) -> String {
    match moved {
        Some(aside) => format!("A file {fault}, and was set aside as {}", shown(aside)),
        None => format!("{} {fault}, and was left alone.", shown(path)),
    }
}
