//! The guest's check on the host: a new state must follow from the old one by the rules.

use std::collections::VecDeque;

use super::agreement::Agreement;
use super::protocol::{PeerAction, Role, StampedAction, State};
use crate::session::Session;

/// A way from the state that the guest knows to another.
#[derive(Clone)]
pub struct Path {
    /// The known agreement, or the same without its offer: a restarted host has forgotten that.
    pub start: Agreement,
    pub steps: Vec<(Role, PeerAction)>,
}

/// A path, where it leads, and the guest's request if the path has not used it.
#[derive(Clone)]
struct Candidate {
    path: Path,
    agreement: Agreement,
    session: Session,
    request: Option<StampedAction>,
}

/// The fewest actions that lead to the `claimed` state, if any do. The guest's only one is `request`.
///
/// A longer path could hold an offer and a refusal that never happened, and the player is told each
/// step. The host can do only a few things before it needs the guest, so the search soon ends.
pub fn path(
    known: Agreement,
    session: &Session,
    request: Option<StampedAction>,
    claimed: &State,
) -> Option<Path> {
    let start = |agreement| Candidate {
        path: Path {
            start: agreement,
            steps: Vec::new(),
        },
        agreement,
        session: session.clone(),
        request,
    };
    let mut queue = VecDeque::from(
        [
            known,
            Agreement {
                offer: None,
                ..known
            },
        ]
        .map(start),
    );
    while let Some(candidate) = queue.pop_front() {
        if candidate
            .agreement
            .state(&candidate.session)
            .matches(claimed)
        {
            return Some(candidate.path);
        }
        queue.extend(candidate.successors(claimed));
    }
    None
}

impl Candidate {
    /// Each candidate that one more legal action makes of this one.
    fn successors(&self, claimed: &State) -> impl Iterator<Item = Self> {
        use PeerAction::{Accept, Decline, Move, Rematch, Resign, TakeBack, Timeout};
        let next_move = claimed.game.history().get(self.session.game().ply());
        let hosts = (next_move.copied().map(Move).into_iter())
            .chain([Accept, Decline, TakeBack, Resign, Timeout, Rematch])
            .map(|action| (Role::Host, action));
        let guests = self.request.map(|request| (Role::Guest, request.act));
        guests.into_iter().chain(hosts).filter_map(|(by, action)| {
            let mut next = self.clone();
            match by {
                Role::Guest => next
                    .agreement
                    .apply_request(&mut next.session, next.request.take()?)
                    .ok()?,
                Role::Host => next.agreement.apply(&mut next.session, by, action).ok()?,
            };
            next.path.steps.push((by, action));
            Some(next)
        })
    }
}
