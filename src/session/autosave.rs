//! Notices when a session has something new to save. Every front end asks it the same way.

use super::Session;
use crate::store::record::{SavedGame, Snapshot};
use crate::store::request::{Save, SeriesKey, StoreRequest};

/// What was last saved of one sitting at a series.
#[derive(Clone, Debug)]
pub struct Autosave {
    ticket: SeriesKey,
    origin: Option<SavedGame>,
    last: Option<Snapshot>,
}

impl Autosave {
    /// For a new series, or for the one that was restored from `origin`.
    pub fn new(ticket: SeriesKey, origin: Option<SavedGame>) -> Self {
        let last = origin.as_ref().map(|origin| origin.snapshot.clone());
        Self {
            ticket,
            origin,
            last,
        }
    }

    /// The errand that saves `session`, unless it is saved already or holds nothing to lose.
    pub fn note(&mut self, session: &Session) -> Option<StoreRequest> {
        let snapshot = session.snapshot()?;
        let round = snapshot.series.round;
        self.origin
            .take_if(|old| old.snapshot.series.round != round);
        self.last.take_if(|old| old.series.round != round);
        let blank = session.is_untouched() && !session.is_over();
        if self.last.as_ref().map_or(blank, |last| *last == snapshot) {
            return None;
        }
        self.last = Some(snapshot);
        self.save().map(StoreRequest::Save)
    }

    /// The errand that ends the series, if anything of it was saved.
    pub fn close(&self) -> Option<StoreRequest> {
        self.save().map(StoreRequest::Close)
    }

    /// The last state noted.
    fn save(&self) -> Option<Box<Save>> {
        Some(Box::new(Save {
            ticket: self.ticket,
            origin: self.origin.clone(),
            snapshot: self.last.clone()?,
        }))
    }
}
