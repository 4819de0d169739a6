//! The one place where a change to a game or to a setting becomes an errand for the store.

use super::{Screen, Table};
use crate::record::{Errand, SavedGame, Settings, Ticket, Unreadable};
use crate::session::remote::Remote;
use crate::session::{Autosave, Session};

/// What the store has been told so far.
#[derive(Clone, Debug)]
pub(super) struct Saving {
    /// The series that "Continue" leads to.
    latest: Option<(Session, Autosave)>,
    settings: Settings,
    last_ticket: Ticket,
    /// Whether a write has failed, so that leaving a game may cost it.
    pub has_failed: bool,
}

impl Saving {
    /// What the files hold at launch: settings that need no remembering, and perhaps a game.
    pub fn new(settings: Settings, saved: Option<SavedGame>) -> Self {
        let mut saving = Self {
            latest: None,
            settings,
            last_ticket: Ticket::default(),
            has_failed: false,
        };
        // The store gives out only games that it has restored once already.
        let _ = saved.map(|saved| saving.take_up(saved));
        saving
    }

    /// Makes `saved` the series to continue.
    pub fn take_up(&mut self, saved: SavedGame) -> Result<(), Unreadable> {
        let session = Session::restore(&saved.snapshot)?;
        self.latest = Some((session, self.autosave(Some(saved))));
        Ok(())
    }

    /// The series to continue, if there is one.
    pub fn latest(&self) -> Option<&Session> {
        self.latest.as_ref().map(|(session, _)| session)
    }

    /// That series, set out on the table; the menu if there is none.
    pub fn resume(&self, confirm: bool) -> Screen {
        let Some((session, autosave)) = self.latest.clone() else {
            return Screen::default();
        };
        let mut table = Table::new(session, confirm);
        table.autosave = Some(autosave);
        Screen::Playing(table)
    }

    /// The record of saves for the game that `remote` has just set out.
    pub fn open_remote(&mut self, remote: &Remote) -> Autosave {
        if let Some((_, autosave)) = self.latest.as_ref().filter(|_| remote.is_resumed()) {
            return autosave.clone();
        }
        let mut autosave = self.autosave(None);
        if remote.is_old_news() {
            // Noted as saved, with the errand left undone.
            autosave.note(remote.session());
        }
        autosave
    }

    /// The errand that saves the table's game, if that has changed.
    ///
    /// A second try from a review is practice: saved, it would take the place of its original.
    pub fn note_game(&mut self, table: &mut Table) -> Option<Errand> {
        if table.is_retry() {
            return None;
        }
        let mut autosave = table.autosave.take().unwrap_or_else(|| self.autosave(None));
        let errand = autosave.note(table.session());
        if errand.is_some() {
            self.latest = Some((table.session().clone(), autosave.clone()));
        }
        table.autosave = Some(autosave);
        errand
    }

    /// The errand that remembers whichever of `settings` the player has changed.
    pub fn note_settings(&mut self, settings: Settings) -> Option<Errand> {
        let old = std::mem::replace(&mut self.settings, settings);
        (old != settings).then(|| Errand::Remember(settings.changes_from(&old)))
    }

    /// A record of saves for one more sitting.
    fn autosave(&mut self, origin: Option<SavedGame>) -> Autosave {
        self.last_ticket = self.last_ticket.next();
        Autosave::new(self.last_ticket, origin)
    }
}
