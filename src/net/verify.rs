//! The guest's check on the host: a new state must follow from the old one by the rules.

use std::collections::VecDeque;

use super::PeerEvent;
use super::agreement::Agreement;
use super::protocol::{PeerAction, Role, StampedAction, State};
use crate::session::{Action, Session};

/// Some legal steps from the state that the guest knows, and where they lead.
#[derive(Clone)]
pub struct Path {
    /// One for each step.
    pub events: Vec<PeerEvent>,
    pub agreement: Agreement,
    pub session: Session,
    /// The guest's request, if no step has used it.
    request: Option<StampedAction>,
}

/// The fewest steps that lead to the `claimed` state, if any do. The guest's only action is `request`.
///
/// A longer path could hold an offer and a refusal that never happened, and the player is told each
/// step. The host can do only a few things before it needs the guest, so the search soon ends.
pub fn path(
    known: Agreement,
    session: &Session,
    request: Option<StampedAction>,
    claimed: &State,
) -> Option<Path> {
    let start = |offer| Path {
        events: Vec::new(),
        agreement: Agreement { offer, ..known },
        session: session.clone(),
        request,
    };
    // A restarted host has forgotten the offer.
    let mut queue = VecDeque::from([known.offer, None].map(start));
    while let Some(path) = queue.pop_front() {
        if let Some(timed) = path.with_clocks(claimed)
            && timed.agreement.state(&timed.session) == *claimed
        {
            return Some(timed);
        }
        queue.extend(path.successors(claimed));
    }
    None
}

impl Path {
    /// This path with the host's clocks; `None` if they do not fit its game, or would change its result.
    fn with_clocks(&self, claimed: &State) -> Option<Self> {
        let mut timed = self.clone();
        if let Some(reading) = claimed.clocks {
            let host = self.session.seats()[1];
            timed.session.apply(host, Action::SetClocks(reading)).ok()?;
        }
        (timed.session.ending() == self.session.ending()).then_some(timed)
    }

    /// Each path that one more legal step makes of this one.
    fn successors(&self, claimed: &State) -> impl Iterator<Item = Self> {
        use PeerAction::{Accept, Decline, Move, Rematch, Resign, TakeBack};
        let guests = self.after(|it| {
            let request = it.request.take()?;
            it.agreement.apply_request(&mut it.session, request).ok()
        });
        let next_move = claimed.game.moves().get(self.session.game().ply());
        let hosts = (next_move.copied().map(Move).into_iter())
            .chain([Accept, Decline, TakeBack, Resign, Rematch])
            .filter_map(|action| {
                self.after(|it| it.agreement.apply(&mut it.session, Role::Host, action).ok())
            });
        let timeout = self.after(|it| it.agreement.time_out(&mut it.session));
        guests.into_iter().chain(hosts).chain(timeout)
    }

    /// The path that `step` makes of it, if that is legal.
    fn after(&self, step: impl FnOnce(&mut Self) -> Option<PeerEvent>) -> Option<Self> {
        let mut next = self.clone();
        let event = step(&mut next)?;
        next.events.push(event);
        Some(next)
    }
}
