//! Taking a networked series up again from its saved session.

use anyhow::Context;

use super::Remote;
use super::ledger::Ledger;
use crate::net::protocol::{Endpoint, Role};
use crate::session::{Autosave, Session};
use crate::store::record::SavedGame;

impl Remote {
    /// The `saved` series, at the place where it was played; `None` if it is not a networked one.
    pub fn restore(saved: &Session) -> Option<anyhow::Result<Self>> {
        let restore = || -> anyhow::Result<Self> {
            let link = saved.link.as_ref().context("it has no address")?;
            let endpoint = Endpoint {
                role: link.role,
                address: link.address.parse()?,
                code: link.code.parse()?,
            };
            Ok(Self::take_up(endpoint, saved, link.takebacks))
        };
        let networked = saved.is_remote();
        networked.then(|| restore().context("cannot resume the saved network game"))
    }

    /// The `saved` series, to go on at `endpoint`, if it was played in that role and with that code.
    pub fn continuing(endpoint: &Endpoint, saved: &Session) -> Option<Self> {
        let link = saved.link.as_ref()?;
        let same = link.role == endpoint.role && link.code.parse().as_ref() == Ok(&endpoint.code);
        same.then(|| Self::take_up(endpoint.clone(), saved, link.takebacks))
    }

    /// Each of the saved `games` that could go on at `endpoint`, as a series and as its file.
    pub fn among<'a>(
        endpoint: &Endpoint,
        games: &'a [SavedGame],
    ) -> impl Iterator<Item = (Self, &'a SavedGame)> {
        games.iter().filter_map(|saved| {
            let session = Session::restore(&saved.snapshot).ok()?;
            Some((Self::continuing(endpoint, &session)?, saved))
        })
    }

    /// Whether the game in hand goes on from the saved one, and so should take over its file.
    pub fn is_resumed(&self) -> bool {
        let saved = self.origin.as_ref();
        saved.is_some_and(|saved| leads_to(saved, self.session()))
    }

    /// The record of saves for the game just set out: that of its `origin`, or else a `fresh` one.
    pub fn autosave(&self, origin: Option<Autosave>, mut fresh: Autosave) -> Autosave {
        if let Some(origin) = origin.filter(|_| self.is_resumed()) {
            return origin;
        }
        if self.endpoint().role == Role::Guest && self.found_over == Some(self.stamp()) {
            // It was over when this guest joined, and so is in its history already.
            fresh.note(self.session());
        }
        fresh
    }

    /// Goes on from `saved`, with no offer open.
    fn take_up(endpoint: Endpoint, saved: &Session, takebacks: u32) -> Self {
        let ledger = Ledger {
            endpoint: endpoint.clone(),
            session: saved.clone(),
            takebacks,
            offer: None,
        };
        let mut remote = Self::resume(endpoint, ledger.state());
        remote.origin = Some(saved.clone());
        remote
    }
}

/// Whether `now` is the `saved` game, or a later state of it.
///
/// People use a code again, so a guest may find its host at quite another game.
fn leads_to(saved: &Session, now: &Session) -> bool {
    let takebacks = |session: &Session| session.link.as_ref().map(|link| link.takebacks);
    let (old, new) = (saved.game(), now.game());
    let follows = match saved.is_over() {
        true => (old, saved.resigned()) == (new, now.resigned()),
        false => new.moves().starts_with(old.moves()) || takebacks(now) > takebacks(saved),
    };
    follows && saved.round == now.round && old.shape() == new.shape()
}
