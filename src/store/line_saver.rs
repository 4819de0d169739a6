//! Saving for a front end that has no event loop.

use std::io::{self, IsTerminal, Write};

use super::disk::{Home, Store, Warnings};
use crate::coach::puzzle::PuzzleResult;
use crate::session::remote::Remote;
use crate::session::{Autosave, Session};
use crate::store::record::SavedGame;
use crate::store::request::{SeriesKey, StoreReply, StoreRequest};

/// Keeps one series. Its warnings go to stderr.
pub struct LineSaver {
    store: Store,
    autosave: Autosave,
}

impl LineSaver {
    /// Starts on a new series, or on the one that was restored from `origin`.
    pub fn start(origin: Option<SavedGame>) -> io::Result<Self> {
        let store = Store::start(Home::locate(), !io::stdin().is_terminal(), |reply| {
            if let StoreReply::Warning(text) | StoreReply::CannotSave(text) = reply {
                print_warning(&text);
            }
        })?;
        #[cfg(unix)]
        flush_on_signal(store.clone())?;
        let autosave = Autosave::new(SeriesKey::default(), origin);
        Ok(Self { store, autosave })
    }

    /// As [`Self::start`], once the players of `remote` have met.
    pub fn for_friend(remote: &Remote, origin: Option<SavedGame>) -> io::Result<Self> {
        let mut keeper = Self::start(origin)?;
        let fresh = Autosave::new(SeriesKey::default(), None);
        keeper.autosave = remote.autosave(Some(keeper.autosave), fresh);
        Ok(keeper)
    }

    /// Saves `session` if it has changed, without waiting for the disk.
    pub fn keep(&mut self, session: &Session) {
        if let Some(request) = self.autosave.note(session) {
            self.store.send(request);
        }
    }

    /// Saves the result of a puzzle.
    pub fn keep_puzzle(&self, result: PuzzleResult) {
        self.store.send(StoreRequest::Puzzle(result));
    }

    /// Waits until all that was kept is on the disk.
    pub fn flush(&self) {
        self.store.flush();
    }

    /// Ends the series, whose last game is over, so that it is not offered again.
    pub fn close(&self) {
        if let Some(request) = self.autosave.close() {
            self.store.send(request);
        }
    }
}

/// Does a `reading` of the player's files, and writes its warnings on stderr.
pub fn read_and_warn<T>(reading: fn(&Home, &mut Warnings) -> T) -> T {
    let mut warnings = Warnings::new();
    let read = reading(&Home::locate(), &mut warnings);
    warnings.iter().for_each(|text| print_warning(text));
    read
}

/// Writes a warning on stderr, if that is still open.
pub fn print_warning(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

/// Has a signal to end wait for `store`, and then do what it would have done.
#[cfg(unix)]
fn flush_on_signal(store: Store) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            store.finish();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    let thread = std::thread::Builder::new().name("signals".into());
    thread.spawn(watch).map(drop)
}
