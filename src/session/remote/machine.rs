//! One end of a networked series: signals and acts go in, orders and news come out.

use std::fmt::Display;
use std::mem;

use super::ledger::{Ledger, Objection};
use super::{Need, News, Status, proof};
use crate::net::protocol::{
    Address, Endpoint, LinkCommand, LinkEvent, Message, Offer, PeerAction, Role, Stamp,
    StampedAction, State,
};
use crate::rules::{Game, Shape};
use crate::session::{Refusal, Session, Turn};

/// A series, and how far the friend is known to share it.
#[derive(Clone, Debug)]
pub struct Remote {
    /// Where a guest should dial, once the host's port is open.
    public: Option<Address>,
    ledger: Ledger,
    status: Status,
    /// Whether the players have met in this run. Until then a guest's ledger is a blank.
    met: bool,
    /// What the guest has asked for and not yet seen done.
    asked: Option<StampedAction>,
    /// Whether the host's latest state found no guest to be sent to.
    unshared: bool,
    /// Whether this side has said goodbye.
    leaving: bool,
    /// The saved session that the series was taken up from.
    pub(super) origin: Option<Session>,
    /// The moment at which the players met, if the game was over by then.
    pub(super) found_over: Option<Stamp>,
    orders: Vec<LinkCommand>,
    news: Vec<News>,
}

impl Remote {
    /// A new series on a board of this `shape`; a guest will get the host's board in its place.
    pub fn new(endpoint: Endpoint, shape: Shape) -> Self {
        let state = State {
            number: 1,
            takebacks: 0,
            game: Game::new(shape),
            resigned: None,
            offer: None,
            score: Default::default(),
        };
        Self::resume(endpoint, state)
    }

    /// A series that goes on from `state`.
    pub(super) fn resume(endpoint: Endpoint, state: State) -> Self {
        Self {
            ledger: Ledger::new(endpoint, state),
            origin: None,
            found_over: None,
            public: None,
            status: Status::Waiting,
            met: false,
            asked: None,
            unshared: false,
            leaving: false,
            orders: Vec::new(),
            news: Vec::new(),
        }
    }

    /// Where the players meet. A host's port is the real one once it is listening.
    pub const fn endpoint(&self) -> &Endpoint {
        &self.ledger.endpoint
    }

    /// The command for the guest, once this host is listening.
    pub fn invitation(&self) -> Option<String> {
        Some(self.ledger.endpoint.invitation(self.public.as_ref()?))
    }

    /// The game, the seats and the score.
    pub const fn session(&self) -> &Session {
        &self.ledger.session
    }

    /// The series as the wire has it.
    pub(super) fn state(&self) -> State {
        self.ledger.state()
    }

    /// Names the position in hand.
    pub fn stamp(&self) -> Stamp {
        self.ledger.stamp()
    }

    /// How the link stands.
    pub const fn status(&self) -> &Status {
        &self.status
    }

    /// Whether leaving now ends the series for good: its game is over, and the friend was told so.
    pub fn ends_on_leaving(&self) -> bool {
        self.met && !self.unshared && self.session().is_over()
    }

    /// What the player should be asked now; `None` while it is for the other side to act.
    pub fn need(&self) -> Option<Need> {
        match (self.ledger.offer, self.session().turn()) {
            _ if !self.met || self.asked.is_some() => None,
            (Some(Offer::Rematch(by) | Offer::TakeBack(by)), _) if by == self.endpoint().role => {
                None
            }
            (Some(Offer::TakeBack(_)), _) => Some(Need::Consent),
            (_, Turn::Over(_)) => Some(Need::Rematch),
            (_, Turn::Human) => Some(Need::Column),
            (_, Turn::Remote | Turn::Computer) => None,
        }
    }

    /// Does what the player asks: at once on the host, and by way of the host on the guest.
    pub fn act(&mut self, act: PeerAction) -> Result<(), Refusal> {
        if !self.met {
            return Err(Refusal::NotMet);
        }
        if self.endpoint().role == Role::Host {
            self.news.push(self.ledger.apply(Role::Host, act)?);
            self.share();
            return Ok(());
        }
        if self.asked.is_some() {
            return Err(Refusal::Unconfirmed);
        }
        self.ledger.clone().apply(Role::Guest, act)?;
        let at = self.ledger.stamp();
        self.asked = Some(StampedAction { at, act });
        self.share();
        Ok(())
    }

    /// Says goodbye, now and on each new connection, until the friend says it back.
    pub fn leave(&mut self) {
        self.leaving = true;
        self.send(Message::Bye { finished: None });
    }

    /// Takes in what the link reports.
    pub fn hear(&mut self, signal: LinkEvent) {
        match (signal, &self.status) {
            (_, Status::Failed(_)) => {}
            (LinkEvent::Listening { bound, public }, _) => {
                (self.ledger.endpoint.address, self.public) = (bound, Some(public));
                self.ledger.label();
                self.news.push(News::Listening);
            }
            (LinkEvent::Up, _) => self.connect(),
            (LinkEvent::Failed(why), _) => self.set_status(Status::Failed(why)),
            (LinkEvent::Heard(message), Status::Connected) => self.read(message),
            (LinkEvent::Down(why), Status::Connected) => self.set_status(Status::Lost(why)),
            // What is left of a connection that has been given up.
            (LinkEvent::Heard(_) | LinkEvent::Down(_), _) => {}
        }
    }

    /// What the link must do, oldest first.
    pub fn take_orders(&mut self) -> Vec<LinkCommand> {
        mem::take(&mut self.orders)
    }

    /// What has happened since the last call, oldest first.
    pub fn take_news(&mut self) -> Vec<News> {
        mem::take(&mut self.news)
    }

    /// Says again, on a new connection, all that the last one may have lost.
    fn connect(&mut self) {
        self.set_status(Status::Connected);
        if self.endpoint().role == Role::Host {
            self.meet();
        }
        self.share();
        if self.leaving {
            self.send(Message::Bye { finished: None });
        }
    }

    /// Announces the game in hand, the first time that there is one to share.
    fn meet(&mut self) {
        if !mem::replace(&mut self.met, true) {
            self.found_over = self.session().is_over().then(|| self.stamp());
            self.news.push(News::Game);
        }
    }

    /// Serves one message from the friend.
    fn read(&mut self, message: Message) {
        match (message, self.endpoint().role) {
            (Message::StampedAction(stamped), Role::Host) => self.serve(stamped),
            (Message::State(state), Role::Guest) => self.follow(state),
            (Message::Bye { .. }, _) => self.see_off(),
            _ => self.reject("a message that is not for this side"),
        }
    }

    /// Answers a goodbye. A guest dials on while there is a game that the host might resume.
    fn see_off(&mut self) {
        if !self.leaving {
            self.send(Message::Bye { finished: None });
        }
        if self.endpoint().role == Role::Guest && self.session().is_over() {
            self.orders.push(LinkCommand::Close);
        }
        self.set_status(Status::Left);
    }

    /// Does the guest's deed, unless it is late or against the rules.
    fn serve(&mut self, stamped: StampedAction) {
        match self.ledger.judge(stamped) {
            Ok(news) => {
                self.news.push(news);
                self.share();
            }
            Err(Objection::Stale) => {}
            Err(objection) => self.reject(objection),
        }
    }

    /// Takes the host's state: the first as it comes, and a later one if the rules lead to it.
    fn follow(&mut self, state: State) {
        if !self.met {
            self.ledger = Ledger::new(self.endpoint().clone(), state);
            return self.meet();
        }
        let Some(steps) = proof::explain(&self.ledger, self.asked, &state) else {
            return self.reject("a game that does not follow from the moves so far");
        };
        self.news.extend(steps);
        self.ledger = Ledger::new(self.endpoint().clone(), state);
        self.asked
            .take_if(|stamped| self.ledger.clone().judge(*stamped).is_err());
    }

    /// Sends what this side has to tell: the host its state, the guest its open request.
    fn share(&mut self) {
        match (self.endpoint().role, self.asked) {
            (Role::Host, _) => {
                self.unshared = self.status != Status::Connected;
                self.send(Message::State(self.state()));
            }
            (Role::Guest, Some(stamped)) => self.send(Message::StampedAction(stamped)),
            (Role::Guest, None) => {}
        }
    }

    /// Sends `message` if there is anyone to hear it.
    fn send(&mut self, message: Message) {
        if self.status == Status::Connected {
            self.orders.push(LinkCommand::Send(message));
        }
    }

    /// Ends the connection because the friend sent `what`. The game stays as it was.
    fn reject(&mut self, what: impl Display) {
        self.orders.push(LinkCommand::Reject(what.to_string()));
        let why = self.endpoint().role.blames(what);
        self.set_status(match self.endpoint().role {
            Role::Host => Status::Lost(Some(why)),
            Role::Guest => Status::Failed(why),
        });
    }

    /// Changes the link's state, and makes news of a real change.
    fn set_status(&mut self, status: Status) {
        if self.status != status {
            self.news.push(News::Link(status.clone()));
            self.status = status;
        }
    }
}
