//! Where the files live.

use std::env;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use super::file::{self, WriteLock, make_folder_of, shown};

/// This copy's number. A process id would not do: copies on two machines or in two containers can share one.
static PROCESS: LazyLock<u32> = LazyLock::new(|| file::random() as u32);

/// Sentences for the player about files, safe to print.
pub type Warnings = Vec<String>;

/// The data folder and the config folder. Neither is made until something is written.
#[derive(Clone, Debug)]
pub struct Home {
    /// `None` where the system names no home.
    folders: Option<(PathBuf, PathBuf)>,
    /// Tells this copy of the program from the others that use the folders.
    pub(super) process: u32,
    /// Whether the last wait for the write lock ran out.
    lock_is_stuck: Arc<AtomicBool>,
}

impl Home {
    /// `CONNECT_FOUR_HOME`, or else the platform's usual folders.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("CONNECT_FOUR_HOME").filter(|set| !set.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        let own = |base: Option<PathBuf>| Some(base?.join(env!("CARGO_PKG_NAME")));
        Self::new(own(dirs::data_dir()).zip(own(dirs::config_dir())))
    }

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self::new(Some((folder.to_owned(), folder.to_owned())))
    }

    /// These data and config folders.
    fn new(folders: Option<(PathBuf, PathBuf)>) -> Self {
        Self {
            folders,
            process: *PROCESS,
            lock_is_stuck: Arc::default(),
        }
    }

    /// The path of `name` in the data folder.
    pub(super) fn data(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folders()?.0.join(name))
    }

    /// The path of `name` in the config folder.
    pub(super) fn config(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folders()?.1.join(name))
    }

    /// Waits a moment for the write lock.
    pub(super) fn lock(&self) -> io::Result<WriteLock> {
        let path = self.data("lock")?;
        make_folder_of(&path)?;
        WriteLock::take(&path, &self.lock_is_stuck)
    }

    /// Removes the drafts that killed copies left in any of the folders.
    pub(super) fn remove_old_drafts(&self) {
        let folders = ["", "games", "analysis", "exports", "in-use"].map(|name| self.data(name));
        let folders = folders.into_iter().chain([self.config("")]).flatten();
        folders.for_each(|folder| file::remove_old_drafts(&folder));
    }

    /// The sentence for a write that failed.
    pub(super) fn cannot_save(&self, cause: &io::Error) -> String {
        let folders = self.folders();
        let place = folders.map_or(String::new(), |(data, _)| format!(" in {}", shown(data)));
        format!("Cannot save{place}: {cause}. You can still play.")
    }

    /// The data folder and the config folder.
    fn folders(&self) -> io::Result<&(PathBuf, PathBuf)> {
        let cause = "there is no home folder; set CONNECT_FOUR_HOME";
        let missing = || io::Error::new(ErrorKind::NotFound, cause);
        self.folders.as_ref().ok_or_else(missing)
    }
}
