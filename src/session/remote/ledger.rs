//! The rules of a networked series: what either player may do, and what comes of it.

use super::News;
use crate::net::protocol::{Endpoint, Offer, PeerAction, Role, Stamp, StampedAction, State, Wins};
use crate::rules::{Disc, MoveError};
use crate::session::score::Tally;
use crate::session::{First, Mode, Refusal, Session, Setup, Turn};
use crate::store::record::Link;

/// Why a deed from the guest was not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    /// It was done already, or crossed with something that the host did. That is nobody's fault.
    #[error("a request that came too late")]
    Stale,
    #[error("a request for a position that the game has not reached")]
    Early,
    #[error("a move out of turn")]
    OutOfTurn,
    #[error("an illegal move ({0})")]
    Illegal(Refusal),
}

/// One player's copy of all that the two must agree on.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub endpoint: Endpoint,
    pub session: Session,
    pub takebacks: u32,
    pub offer: Option<Offer>,
}

impl Ledger {
    /// The series in `state`, from the seat that `endpoint` names.
    pub fn new(endpoint: Endpoint, state: State) -> Self {
        let role = endpoint.role;
        let setup = Setup::new(Mode::Remote, state.game.shape(), 0);
        let mut session = Session::new(setup, First::Human);
        let Wins { host, guest, ties } = state.score;
        let (wins, losses) = own_first(role, host, guest);
        session.earlier = Tally { wins, losses, ties };
        session.round = state.number.saturating_sub(1);
        session.seat = role.colour(state.number);
        session.resigned = state.resigned.map(|loser| loser.colour(state.number));
        session.game = state.game;
        let mut ledger = Self {
            endpoint,
            session,
            takebacks: state.takebacks,
            offer: state.offer,
        };
        ledger.label();
        ledger
    }

    /// Writes into the session what a saved game needs to find its way back here.
    pub fn label(&mut self) {
        self.session.link = Some(Link {
            role: self.endpoint.role,
            code: self.endpoint.code.to_string(),
            address: self.endpoint.address.to_string(),
            takebacks: self.takebacks,
        });
    }

    /// The series in the terms of the wire, which are the same from either seat.
    pub fn state(&self) -> State {
        let Tally { wins, losses, ties } = self.session.earlier;
        let (host, guest) = own_first(self.endpoint.role, wins, losses);
        State {
            number: self.stamp().game,
            takebacks: self.takebacks,
            game: self.session.game.clone(),
            resigned: self.session.resigned.map(|loser| self.player(loser)),
            offer: self.offer,
            score: Wins { host, guest, ties },
        }
    }

    /// The present moment.
    pub fn stamp(&self) -> Stamp {
        Stamp {
            game: self.session.round.saturating_add(1),
            takebacks: self.takebacks,
            ply: self.session.game.moves().len(),
        }
    }

    /// Does what a player asks now, or changes nothing and says why not.
    pub fn apply(&mut self, by: Role, act: PeerAction) -> Result<News, Refusal> {
        let over = self.session.is_over();
        let asked = self.offer == Some(Offer::TakeBack(by.other()));
        self.offer = match act {
            PeerAction::Rematch if over => self.rematch(by)?,
            PeerAction::Rematch => return Err(Refusal::Unfinished),
            _ if over => return Err(MoveError::GameOver.into()),
            PeerAction::Move(column) => {
                let ours = by == self.endpoint.role;
                let mover = if ours { Turn::Human } else { Turn::Remote };
                self.session.play_as(mover, column).map(|_| None)?
            }
            PeerAction::Resign => {
                self.session.resigned = Some(self.colour(by));
                None
            }
            PeerAction::TakeBack => Some(self.ask_back(by)?),
            PeerAction::Accept if asked => self.take_back(by.other()).map(|()| None)?,
            PeerAction::Decline if asked => Some(Offer::Declined(by.other())),
            PeerAction::Accept | PeerAction::Decline => return Err(Refusal::NotAsked),
        };
        self.label();
        Ok(match (act, self.offer) {
            (PeerAction::Rematch, None) => News::Game,
            _ if by == self.endpoint.role => News::Own(act),
            _ => News::Friend(act),
        })
    }

    /// Does the guest's `stamped` if its moment still stands. A resignation stands for its whole game.
    pub fn judge(&mut self, StampedAction { at, act }: StampedAction) -> Result<News, Objection> {
        let now = self.stamp();
        if at > now {
            return Err(Objection::Early);
        }
        if at != now && (act != PeerAction::Resign || at.game != now.game) {
            return Err(Objection::Stale);
        }
        // Only a move can be blamed: offers and resignations come and go within one moment.
        let blameless = !matches!(act, PeerAction::Move(_)) || self.session.resigned.is_some();
        self.apply(Role::Guest, act).map_err(|cause| match cause {
            _ if blameless => Objection::Stale,
            Refusal::OutOfTurn => Objection::OutOfTurn,
            cause => Objection::Illegal(cause),
        })
    }

    /// The colour that `role` has in the game in hand.
    fn colour(&self, role: Role) -> Disc {
        role.colour(self.stamp().game)
    }

    /// Who has `disc` in the game in hand.
    fn player(&self, disc: Disc) -> Role {
        match self.session.is_human(disc) {
            true => self.endpoint.role,
            false => self.endpoint.role.other(),
        }
    }

    /// Notes one player's wish for another game, or starts it if the other has wished it too.
    fn rematch(&mut self, by: Role) -> Result<Option<Offer>, Refusal> {
        match self.offer {
            Some(Offer::Rematch(asker)) if asker == by => return Err(Refusal::Awaited),
            Some(Offer::Rematch(_)) => {}
            _ => return Ok(Some(Offer::Rematch(by))),
        }
        self.session.replay(First::Human);
        self.session.seat = self.colour(self.endpoint.role);
        self.takebacks = 0;
        Ok(None)
    }

    /// The request for a take-back, if `by` may make one.
    fn ask_back(&self, by: Role) -> Result<Offer, Refusal> {
        match self.offer {
            Some(Offer::TakeBack(_)) => Err(Refusal::Awaited),
            Some(Offer::Declined(asker)) if asker == by => Err(Refusal::Declined),
            _ => self.before_last_move(by).map(|_| Offer::TakeBack(by)),
        }
    }

    /// How many discs were on the board when `role` last had the turn and moved.
    fn before_last_move(&self, role: Role) -> Result<usize, Refusal> {
        let discs = (0..self.stamp().ply).rfind(|&discs| Disc::after(discs) == self.colour(role));
        discs.ok_or(Refusal::NothingToUndo)
    }

    /// Removes the last move of `asker`, and any reply to it.
    fn take_back(&mut self, asker: Role) -> Result<(), Refusal> {
        for _ in self.before_last_move(asker)?..self.stamp().ply {
            self.session.game.undo();
        }
        self.takebacks = self.takebacks.saturating_add(1);
        Ok(())
    }
}

/// Turns the host's and the guest's counts into one's own and the other's, or back again.
const fn own_first(role: Role, first: u32, second: u32) -> (u32, u32) {
    match role {
        Role::Host => (first, second),
        Role::Guest => (second, first),
    }
}
