//! The connections that are not yet in the game: how many may wait, and whose code is checked next.
//!
//! Slowing only the answer to a wrong code would not do, since a guesser could take the lack of a
//! quick yes for a no. So it is the checks that are spaced, across all connections.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// The most visitors at each stage.
pub const ROOM: usize = 32;

/// How far a visitor has got. Each stage has its own room, so that one crowd cannot push out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Silent,
    /// Its code waits to be checked.
    Guessing,
    /// It waits for the seat, or is being turned away.
    Checked,
}

/// Names a visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// One connection, with the `handle` by which it can be cut.
struct Visitor<H> {
    ticket: Ticket,
    from: IpAddr,
    stage: Stage,
    handle: H,
}

/// The visitors, oldest first.
pub struct Lobby<H> {
    visitors: Vec<Visitor<H>>,
    issued: u64,
    /// No code is looked at before this.
    shut_until: Option<Instant>,
    /// Checks go to the oldest and the newest by turns: nobody starves, or waits out a burst.
    newest_next: bool,
}

impl<H> Lobby<H> {
    /// A lobby with nobody in it.
    pub const fn new() -> Self {
        Self {
            visitors: Vec::new(),
            issued: 0,
            shut_until: None,
            newest_next: false,
        }
    }

    /// Lets a connection in. There may now be one to [`Self::evict`].
    pub fn enter(&mut self, from: IpAddr, handle: H) -> Ticket {
        self.issued += 1;
        let (ticket, stage) = (Ticket(self.issued), Stage::Silent);
        self.visitors.push(Visitor {
            ticket,
            from,
            stage,
            handle,
        });
        ticket
    }

    /// Moves a visitor on. There may now be one to [`Self::evict`].
    pub fn advance(&mut self, ticket: Ticket, stage: Stage) {
        let visitor = self.visitors.iter_mut().find(|it| it.ticket == ticket);
        visitor.into_iter().for_each(|it| it.stage = stage);
    }

    /// Whether a visitor is still here.
    pub fn holds(&self, ticket: Ticket) -> bool {
        self.visitors.iter().any(|it| it.ticket == ticket)
    }

    /// Forgets a visitor, and gives back its handle.
    pub fn leave(&mut self, ticket: Ticket) -> Option<H> {
        let index = self.visitors.iter().position(|it| it.ticket == ticket)?;
        Some(self.visitors.remove(index).handle)
    }

    /// Removes the oldest visitor of the most crowded address from a room that is over its limit.
    pub fn evict(&mut self) -> Option<H> {
        let mut stages = self.visitors.iter().map(|it| it.stage);
        let full = stages.find(|&stage| self.at(stage).count() > ROOM)?;
        let oldest = self.at(full).min_by_key(|it| Reverse(self.crowd(it)))?;
        self.leave(oldest.ticket)
    }

    /// Whether this visitor's code may be checked now. The least crowded address goes first.
    pub fn is_next(&self, ticket: Ticket, now: Instant) -> bool {
        let mut queue: Vec<_> = self.at(Stage::Guessing).collect();
        if self.newest_next {
            queue.reverse();
        }
        let next = || queue.into_iter().min_by_key(|it| self.crowd(it));
        self.shut_until.is_none_or(|until| until <= now)
            && next().is_some_and(|it| it.ticket == ticket)
    }

    /// Holds back every check for a while, after a wrong code.
    pub fn penalise(&mut self, now: Instant, penalty: Duration) {
        self.shut_until = Some(now + penalty);
        self.newest_next = !self.newest_next;
    }

    /// The visitors at one stage, oldest first.
    fn at(&self, stage: Stage) -> impl Iterator<Item = &Visitor<H>> {
        self.visitors.iter().filter(move |it| it.stage == stage)
    }

    /// How many share this visitor's address and stage.
    fn crowd(&self, visitor: &Visitor<H>) -> usize {
        let others = self.at(visitor.stage);
        others.filter(|it| it.from == visitor.from).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PENALTY: Duration = Duration::from_secs(1);

    fn guess(lobby: &mut Lobby<usize>, machine: u8, name: usize) -> Ticket {
        let ticket = lobby.enter([127, 0, 0, machine].into(), name);
        lobby.advance(ticket, Stage::Guessing);
        ticket
    }

    #[test]
    fn a_silent_crowd_pushes_out_only_its_own_oldest() {
        let mut lobby = Lobby::new();
        let speaker = guess(&mut lobby, 1, 1000);
        let elsewhere = lobby.enter([127, 0, 0, 2].into(), 1001);
        let evicted = (0..100).filter_map(|name| {
            lobby.enter([127, 0, 0, 1].into(), name);
            lobby.evict()
        });
        assert_eq!(Vec::from_iter(evicted), Vec::from_iter(0..101 - ROOM));
        assert!(lobby.holds(speaker) && lobby.holds(elsewhere));
    }

    #[test]
    fn a_wrong_code_holds_back_every_connection_and_then_the_newest_goes() {
        let (mut lobby, now) = (Lobby::new(), Instant::now());
        let tickets: Vec<Ticket> = (0..9).map(|name| guess(&mut lobby, 1, name)).collect();
        let due = |lobby: &Lobby<_>, at| {
            Vec::from_iter((0..9).filter(|&index| lobby.is_next(tickets[index], at)))
        };
        assert_eq!(due(&lobby, now), [0]);
        lobby.penalise(now, PENALTY);
        assert_eq!(due(&lobby, now + PENALTY / 2), [0; 0]);
        assert_eq!(due(&lobby, now + PENALTY), [8]);
    }

    #[test]
    fn a_lone_address_goes_before_a_crowd() {
        let mut lobby = Lobby::new();
        let [_, alone, _] = [1, 2, 1].map(|machine| guess(&mut lobby, machine, 0));
        assert!(lobby.is_next(alone, Instant::now()));
    }
}
