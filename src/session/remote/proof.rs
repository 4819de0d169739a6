//! The guest's check on the host: a new state must follow from the old one by the rules.

use super::News;
use super::ledger::Ledger;
use crate::net::protocol::{PeerAction, Role, StampedAction, State};

/// The acts that lead from `known` to `claimed`, if any do. The guest's only one is `asked`.
pub fn explain(known: &Ledger, asked: Option<StampedAction>, claimed: &State) -> Option<Vec<News>> {
    search(known, asked, claimed).or_else(|| {
        // A host that was restarted has forgotten the offer, which harms nobody.
        let mut lapsed = known.clone();
        lapsed.offer.take()?;
        search(&lapsed, asked, claimed)
    })
}

/// Tries each next act. The host can do but a few before it needs the guest, so this soon ends.
fn search(known: &Ledger, asked: Option<StampedAction>, claimed: &State) -> Option<Vec<News>> {
    if known.state() == *claimed {
        return Some(Vec::new());
    }
    let claimed_move = claimed.game.moves().get(known.stamp().ply);
    let hosts = (claimed_move
        .map(|&column| PeerAction::Move(column))
        .into_iter())
    .chain([
        PeerAction::Accept,
        PeerAction::Decline,
        PeerAction::TakeBack,
    ])
    .chain([PeerAction::Resign, PeerAction::Rematch])
    .map(|act| (Role::Host, act));
    let guests = asked.map(|stamped| (Role::Guest, stamped.act));
    guests.into_iter().chain(hosts).find_map(|(by, act)| {
        let mut next = known.clone();
        let (step, still_asked) = match by {
            Role::Guest => (next.judge(asked?).ok()?, None),
            Role::Host => (next.apply(by, act).ok()?, asked),
        };
        let mut steps = search(&next, still_asked, claimed)?;
        steps.insert(0, step);
        Some(steps)
    })
}
