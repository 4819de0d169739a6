//! What the two players must agree on, such as a take-back or a rematch, and the events that a network game reports.

use super::protocol::{Offer, PeerAction, Role, Stamp, StampedAction, State, Wins};
use crate::rules::{Disc, Ending, MoveError};
use crate::session::{
    Action, Change, First, Player, Refusal, Restored, Results, Session, Setup, TimeLeft,
};
use crate::util::text::sentence;

/// Something that has happened in a network game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// The host's port is open.
    Listening,
    Status(Status),
    /// The players have met. A guest's session is now the host's, which may not `continue` its own.
    Met {
        continues: bool,
    },
    /// The player in this role did this, with this change to the session.
    Applied(Role, PeerAction, Change),
    /// The side to move has lost on time.
    TimedOut,
}

/// The state of the link. Any text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The two players have not met yet.
    Waiting,
    Connected,
    /// The connection is gone, with the reason if it was ended on purpose. Another may come.
    Lost(Option<String>),
    /// The friend said goodbye.
    Left,
    /// The link has stopped for good; the text says why.
    Failed(String),
}

impl Status {
    /// The words for it.
    pub fn sentence(&self) -> String {
        match self {
            Self::Waiting => "Waiting for your friend.".to_owned(),
            Self::Connected => "Connected to your friend.".to_owned(),
            Self::Lost(None) => "The link is lost. Waiting for it.".to_owned(),
            Self::Lost(Some(why)) => format!("{} The game is kept.", sentence(why)),
            Self::Left => "Your friend has left.".to_owned(),
            Self::Failed(why) => sentence(why),
        }
    }
}

/// Why an action in a network game was not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PeerRefusal {
    #[error(transparent)]
    Session(#[from] Refusal),
    #[error("the game starts once you are both here")]
    NotMet,
    #[error("the game is not over yet")]
    Unfinished,
    #[error("a request is already waiting for its answer")]
    OfferOpen,
    #[error("your friend has declined that already")]
    Declined,
    #[error("your friend is not asking for a take-back")]
    NotAsked,
    #[error("your last step has not reached the host yet")]
    Unconfirmed,
}

/// Why a request from the guest was not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRequest {
    /// It was done already, or crossed with something that the host did. That is nobody's fault.
    #[error("a request that came too late")]
    Stale,
    #[error("a request for a position that the game has not reached")]
    Early,
    #[error("a move out of turn")]
    OutOfTurn,
    #[error("an illegal move ({0})")]
    Illegal(PeerRefusal),
}

/// What the two players must agree on besides the session, as one of them holds it.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    pub role: Role,
    /// How many take-backs this game has had.
    pub takebacks: u32,
    pub offer: Option<Offer>,
}

impl Agreement {
    /// The series in `state`, as the player in this `role` sees it.
    pub fn load(role: Role, state: &State) -> Result<(Self, Session), Refusal> {
        let Wins { host, guest, ties } = state.score;
        let (wins, losses) = own_first(role, host, guest);
        let restored = Restored {
            seat: role.colour(state.number),
            round: state.number.saturating_sub(1),
            earlier: Results { wins, losses, ties },
            moves: state.game.moves(),
            redo: &[],
            resigned: state.resigned_side(),
            assisted: state.takebacks > 0,
            clocks: state.clocks,
            times: &[],
        };
        let session = Session::restore(Setup::remote(state.terms()), &restored)?;
        let agreement = Self {
            role,
            takebacks: state.takebacks,
            offer: state.offer,
        };
        Ok((agreement, session))
    }

    /// The series as the wire has it, which is the same for both players.
    pub fn state(self, session: &Session) -> State {
        let Results { wins, losses, ties } = session.earlier();
        let (host, guest) = own_first(self.role, wins, losses);
        let role_of = |side| match session.player(side) {
            Player::Remote => self.role.other(),
            _ => self.role,
        };
        State {
            number: self.stamp(session).game,
            takebacks: self.takebacks,
            game: session.game().clone(),
            resigned: session.resigned().map(role_of),
            offer: self.offer,
            score: Wins { host, guest, ties },
            clocks: session.clocks(),
        }
    }

    /// Names the current position.
    pub fn stamp(self, session: &Session) -> Stamp {
        Stamp {
            game: session.round().saturating_add(1),
            takebacks: self.takebacks,
            ply: session.game().ply(),
        }
    }

    /// Does what a player asks now, or changes nothing and says why not.
    pub fn apply(
        &mut self,
        session: &mut Session,
        by: Role,
        action: PeerAction,
    ) -> Result<PeerEvent, PeerRefusal> {
        let side = by.colour(self.stamp(session).game);
        let asked = self.offer == Some(Offer::TakeBack(by.other()));
        let is_open = matches!(self.offer, Some(Offer::TakeBack(_)));
        let was_declined = self.offer == Some(Offer::Declined(by));
        let (change, offer) = match action {
            PeerAction::Rematch if session.is_over() => self.rematch(session, by)?,
            PeerAction::Rematch => return Err(PeerRefusal::Unfinished),
            _ if session.is_over() => return Err(Refusal::from(MoveError::GameOver).into()),
            PeerAction::Move(played) => (session.apply(side, Action::Play(played))?, None),
            PeerAction::Resign => (session.apply(side, Action::Resign)?, None),
            PeerAction::TakeBack if is_open => return Err(PeerRefusal::OfferOpen),
            PeerAction::TakeBack if was_declined => return Err(PeerRefusal::Declined),
            PeerAction::TakeBack => {
                session.undo_target(side)?;
                (Change::Nothing, Some(Offer::TakeBack(by)))
            }
            PeerAction::Accept if asked => (session.apply(side.other(), Action::Undo)?, None),
            PeerAction::Decline if asked => (Change::Nothing, Some(Offer::Declined(by.other()))),
            PeerAction::Accept | PeerAction::Decline => return Err(PeerRefusal::NotAsked),
        };
        self.offer = offer;
        self.takebacks = match change {
            Change::NewGame => 0,
            Change::Position => self.takebacks.saturating_add(1),
            _ => self.takebacks,
        };
        Ok(PeerEvent::Applied(by, action, change))
    }

    /// Ends the game as a loss on time for the side to move; `None` unless its clock has started.
    pub fn time_out(&mut self, session: &mut Session) -> Option<PeerEvent> {
        let TimeLeft(left) = session.time_to_move()?;
        let spent = session.apply(session.game().turn(), Action::Spend(left));
        self.offer = None;
        spent.ok().and(Some(PeerEvent::TimedOut))
    }

    /// Does the guest's request if its position still stands. A resignation stands for its whole game.
    pub fn apply_request(
        &mut self,
        session: &mut Session,
        request: StampedAction,
    ) -> Result<PeerEvent, BadRequest> {
        let (StampedAction { at, act: action }, now) = (request, self.stamp(session));
        if at > now {
            return Err(BadRequest::Early);
        }
        if at != now && (action != PeerAction::Resign || at.game != now.game) {
            return Err(BadRequest::Stale);
        }
        // Only a move can be at fault: offers and losses off the board come within one position.
        let lost = session.ending().and_then(Ending::loser_off_board);
        let crossed = !matches!(action, PeerAction::Move(_)) || lost.is_some();
        self.apply(session, Role::Guest, action)
            .map_err(|cause| match cause {
                _ if crossed => BadRequest::Stale,
                PeerRefusal::Session(Refusal::OutOfTurn) => BadRequest::OutOfTurn,
                cause => BadRequest::Illegal(cause),
            })
    }

    /// Offers another game, or starts it if the other player has offered it. The colours swap.
    fn rematch(
        self,
        session: &mut Session,
        by: Role,
    ) -> Result<(Change, Option<Offer>), PeerRefusal> {
        let [own, _] = session.seats();
        let next = Action::NewGame(First::from_answer(own == Disc::Yellow));
        match self.offer {
            Some(Offer::Rematch(asker)) if asker == by => Err(PeerRefusal::OfferOpen),
            Some(Offer::Rematch(_)) => Ok((session.apply(own, next)?, None)),
            _ => Ok((Change::Nothing, Some(Offer::Rematch(by)))),
        }
    }
}

/// Turns the host's and the guest's counts into one's own and the other's, or back again.
const fn own_first(role: Role, first: u32, second: u32) -> (u32, u32) {
    match role {
        Role::Host => (first, second),
        Role::Guest => (second, first),
    }
}
