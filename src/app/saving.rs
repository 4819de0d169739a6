//! The one place where a change to a game or to a setting becomes an errand for the store.

use crate::session::remote::Remote;
use crate::session::{Autosave, Session};
use crate::store::record::{SavedGame, Settings, Unreadable};
use crate::store::request::{SeriesKey, StoreReply, StoreRequest};

/// What the store has been told so far.
#[derive(Clone, Debug)]
pub(super) struct Saving {
    /// The series that "Continue" leads to.
    latest: Option<(Session, Autosave)>,
    settings: Settings,
    last_ticket: SeriesKey,
    /// Whether a write has failed, so that leaving a game may cost it.
    pub has_failed: bool,
}

impl Saving {
    /// What the files hold at launch: settings that need no remembering, and perhaps a game.
    pub fn new(settings: Settings, saved: Option<SavedGame>) -> Self {
        let mut saving = Self {
            latest: None,
            settings,
            last_ticket: SeriesKey::default(),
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

    /// Takes note of what the store says: that it fails, or of a game to continue in place of none.
    pub fn hear(&mut self, reply: &StoreReply) {
        match (reply, &self.latest) {
            (StoreReply::CannotSave(_), _) => self.has_failed = true,
            (StoreReply::Unfinished(games), None) => {
                _ = games.first().map(|it| self.take_up(it.clone()))
            }
            _ => {}
        }
    }

    /// The series to continue, if there is one.
    pub fn latest(&self) -> Option<&Session> {
        self.latest.as_ref().map(|(session, _)| session)
    }

    /// That series and its record of saves, to play on with.
    pub fn resume(&self) -> Option<(Session, Autosave)> {
        self.latest.clone()
    }

    /// The record of saves for the game that `remote` has just set out.
    pub fn open_remote(&mut self, remote: &Remote) -> Autosave {
        let origin = self.latest.as_ref().map(|(_, autosave)| autosave.clone());
        remote.autosave(origin, self.autosave(None))
    }

    /// The errand that saves `session`, if it has changed. It is then the series to continue.
    pub fn note_game(
        &mut self,
        session: &Session,
        autosave: &mut Autosave,
    ) -> Option<StoreRequest> {
        let request = autosave.note(session)?;
        self.latest = Some((session.clone(), autosave.clone()));
        Some(request)
    }

    /// The errand that ends the series of `session`, if that is the one to continue.
    pub fn close(&mut self, session: &Session) -> Option<StoreRequest> {
        let is_it = |(latest, _): &mut (Session, _)| latest.snapshot() == session.snapshot();
        self.latest.take_if(is_it)?.1.close()
    }

    /// The errand that remembers whichever of `settings` the player has changed.
    pub fn note_settings(&mut self, settings: Settings) -> Option<StoreRequest> {
        let old = std::mem::replace(&mut self.settings, settings);
        (old != settings).then(|| StoreRequest::Remember(settings.changes_from(&old)))
    }

    /// A record of saves for one more sitting.
    pub fn autosave(&mut self, origin: Option<SavedGame>) -> Autosave {
        self.last_ticket = self.last_ticket.next();
        Autosave::new(self.last_ticket, origin)
    }
}
