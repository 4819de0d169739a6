//! The guest's check on the host: a new state must follow from the old one by the rules.

use std::collections::VecDeque;

use super::agreement::Agreement;
use super::protocol::{PeerAction, Role, StampedAction, State};
use crate::session::{Action, Session};

/// One change on the way from a state to another.
#[derive(Clone, Copy)]
pub enum Step {
    Action(Role, PeerAction),
    /// The side to move runs out of time.
    Timeout,
}

/// A way from the state that the guest knows to another.
#[derive(Clone)]
pub struct Path {
    /// The known agreement, or the same without its offer: a restarted host has forgotten that.
    pub start: Agreement,
    pub steps: Vec<Step>,
}

/// A path, where it leads, and the guest's request if the path has not used it.
#[derive(Clone)]
struct Candidate {
    path: Path,
    agreement: Agreement,
    session: Session,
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
    let start = |agreement| Candidate {
        path: Path {
            start: agreement,
            steps: Vec::new(),
        },
        agreement,
        session: session.clone(),
        request,
    };
    let without_offer = Agreement {
        offer: None,
        ..known
    };
    let mut queue = VecDeque::from([known, without_offer].map(start));
    while let Some(candidate) = queue.pop_front() {
        if candidate.reaches(claimed) {
            return Some(candidate.path);
        }
        queue.extend(candidate.successors(claimed));
    }
    None
}

/// Gives `session` the host's clocks; `None` if they do not fit its game, or would change its result.
pub fn set_clocks(session: &mut Session, claimed: &State) -> Option<()> {
    let ending = session.ending();
    if let Some(reading) = claimed.clocks {
        let host = session.seats()[1];
        session.apply(host, Action::SetClocks(reading)).ok()?;
    }
    (session.ending() == ending).then_some(())
}

impl Candidate {
    /// Whether it is the `claimed` state, once it has that state's clocks.
    fn reaches(&self, claimed: &State) -> bool {
        let mut session = self.session.clone();
        set_clocks(&mut session, claimed).is_some() && self.agreement.state(&session) == *claimed
    }

    /// Each candidate that one more legal step makes of this one.
    fn successors(&self, claimed: &State) -> impl Iterator<Item = Self> {
        use PeerAction::{Accept, Decline, Move, Rematch, Resign, TakeBack};
        let next_move = claimed.game.moves().get(self.session.game().ply());
        let hosts = (next_move.copied().map(Move).into_iter())
            .chain([Accept, Decline, TakeBack, Resign, Rematch])
            .map(|action| Step::Action(Role::Host, action));
        let guests = self.request.map(|it| Step::Action(Role::Guest, it.act));
        let steps = guests.into_iter().chain(hosts).chain([Step::Timeout]);
        steps.filter_map(|step| self.clone().after(step))
    }

    /// The candidate that `step` makes of it, if that is legal.
    fn after(mut self, step: Step) -> Option<Self> {
        let (agreement, session) = (&mut self.agreement, &mut self.session);
        match step {
            Step::Action(Role::Guest, _) => {
                agreement
                    .apply_request(session, self.request.take()?)
                    .ok()?;
            }
            Step::Action(Role::Host, action) => {
                agreement.apply(session, Role::Host, action).ok()?;
            }
            Step::Timeout => agreement.time_out(session)?,
        }
        self.path.steps.push(step);
        Some(self)
    }
}
