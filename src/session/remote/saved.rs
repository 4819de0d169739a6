//! Taking a networked series up again from its saved session.

use anyhow::Context;

use super::Remote;
use super::ledger::Ledger;
use crate::protocol::{Role, Venue};
use crate::rules::Shape;
use crate::session::Session;

impl Remote {
    /// The `saved` series, at the place where it was played; `None` if it is not a networked one.
    pub fn restore(saved: &Session) -> Option<anyhow::Result<Self>> {
        let restore = || -> anyhow::Result<Self> {
            let link = saved.link.as_ref().context("it has no address")?;
            let venue = Venue {
                role: link.role,
                address: link.address.parse()?,
                code: link.code.parse()?,
            };
            Ok(Self::take_up(venue, saved, link.takebacks))
        };
        let networked = saved.is_remote();
        networked.then(|| restore().context("cannot resume the saved network game"))
    }

    /// The `saved` series, to go on at `venue`, if it was played in that role and with that code.
    /// A host that names a board other than that one, and other than the default, wants a new one.
    pub fn continuing(venue: &Venue, shape: Shape, saved: &Session) -> Option<Self> {
        let link = saved.link.as_ref()?;
        let same = link.role == venue.role && link.code.parse().as_ref() == Ok(&venue.code);
        let boards = [Shape::STANDARD, saved.game().shape()];
        let fits = venue.role == Role::Guest || boards.contains(&shape);
        (same && fits).then(|| Self::take_up(venue.clone(), saved, link.takebacks))
    }

    /// Whether the game in hand goes on from the saved one, and so should take over its file.
    pub fn is_resumed(&self) -> bool {
        let now = self.session();
        self.origin.as_ref().is_some_and(|saved| {
            // A guest may find the host at another game, which must not replace a result.
            let unchanged = (saved.game(), saved.resigned()) == (now.game(), now.resigned());
            saved.round == now.round && (unchanged || !saved.is_over())
        })
    }

    /// Whether the game in hand was over when this guest joined, and so is in its history already.
    pub fn is_old_news(&self) -> bool {
        self.venue().role == Role::Guest
            && self.found_over == Some(self.stamp())
            && !self.is_resumed()
    }

    /// Goes on from `saved`, with no offer open.
    fn take_up(venue: Venue, saved: &Session, takebacks: u32) -> Self {
        let ledger = Ledger {
            venue: venue.clone(),
            session: saved.clone(),
            takebacks,
            offer: None,
        };
        let mut remote = Self::resume(venue, ledger.state());
        remote.origin = Some(saved.clone());
        remote
    }
}
