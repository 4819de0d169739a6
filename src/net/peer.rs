//! One end of a network game: what it sends, and what it does with each message that it receives.

use std::fmt::Display;
use std::mem;

use super::agreement::{Agreement, BadRequest};
use super::protocol::{
    Address, Endpoint, LinkCommand, LinkEvent, Message, Offer, PeerAction, Role, StampedAction,
    State,
};
use super::{PeerEvent, PeerRefusal, Status, verify};
use crate::session::{Name, Session};

/// The link's state, and how much of the session the other side is known to share.
#[derive(Clone, Debug)]
pub struct Peer {
    /// Where the players meet. A host's port is the real one once it is listening.
    pub endpoint: Endpoint,
    /// Where a guest should connect, once the host's port is open.
    public: Option<Address>,
    pub(super) agreement: Agreement,
    /// How the link stands.
    pub status: Status,
    met: bool,
    /// What the guest has asked for and not yet seen done.
    request: Option<StampedAction>,
    /// The number of the last game whose result the other side has acknowledged.
    acknowledged: u32,
    /// Whether this side has said goodbye.
    leaving: bool,
    commands: Vec<LinkCommand>,
    events: Vec<PeerEvent>,
}

impl Peer {
    /// An end that has not met the other yet, for a game that has had so many `takebacks`.
    pub const fn new(endpoint: Endpoint, takebacks: u32) -> Self {
        Self {
            agreement: Agreement {
                role: endpoint.role,
                takebacks,
                offer: None,
            },
            endpoint,
            public: None,
            status: Status::Waiting,
            met: false,
            request: None,
            acknowledged: 0,
            leaving: false,
            commands: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The command for the guest, once this host is listening.
    pub fn invitation(&self) -> Option<String> {
        Some(self.endpoint.invitation(self.public.as_ref()?))
    }

    /// How many take-backs this game has had.
    pub const fn takebacks(&self) -> u32 {
        self.agreement.takebacks
    }

    /// Whether this side can only wait: to meet, or for the answer to a request or an offer.
    pub fn is_waiting(&self) -> bool {
        let own = |by| by == self.endpoint.role;
        let offered = matches!(self.agreement.offer, Some(Offer::Rematch(by) | Offer::TakeBack(by)) if own(by));
        !self.met || self.request.is_some() || offered
    }

    /// Whether the other side has asked to take a move back.
    pub fn is_asked_for_take_back(&self) -> bool {
        self.agreement.offer == Some(Offer::TakeBack(self.endpoint.role.other()))
    }

    /// Whether the game is over and both sides are known to have its result.
    pub fn shares_result(&self, session: &Session) -> bool {
        let known = self.endpoint.role == Role::Guest || self.acknowledged > session.round();
        self.met && session.is_over() && known
    }

    /// Does what the player asks: at once on the host, and by way of the host on the guest.
    pub fn act(&mut self, session: &mut Session, action: PeerAction) -> Result<(), PeerRefusal> {
        let role = self.endpoint.role;
        match role {
            _ if !self.met => return Err(PeerRefusal::NotMet),
            Role::Host => {
                let applied = self.agreement.apply(session, role, action)?;
                self.events.push(applied);
            }
            Role::Guest if self.request.is_some() => return Err(PeerRefusal::Unconfirmed),
            Role::Guest => {
                let (mut trial, at) = (self.agreement, self.agreement.stamp(session));
                trial.apply(&mut session.clone(), role, action)?;
                self.request = Some(StampedAction { at, act: action });
            }
        }
        self.send_update(session);
        Ok(())
    }

    /// Ends the game as a loss on time for the side to move, which only the host may do.
    pub fn time_out(&mut self, session: &mut Session) {
        if let Some(timed_out) = self.agreement.time_out(session) {
            self.events.push(timed_out);
            self.send_update(session);
        }
    }

    /// Says goodbye, now and on each new connection, until the other side says it back.
    pub fn leave(&mut self, session: &Session) {
        self.leaving = true;
        self.send_goodbye(session);
    }

    /// Handles what the link reports.
    pub fn handle(&mut self, session: &mut Session, event: LinkEvent) {
        match (event, &self.status) {
            (_, Status::Failed(_)) => {}
            (LinkEvent::Listening { bound, public }, _) => {
                (self.endpoint.address, self.public) = (Some(bound), Some(public));
                self.events.push(PeerEvent::Listening);
            }
            (LinkEvent::Up(friend), _) => self.connected(session, friend),
            (LinkEvent::Failed(why), _) => self.set_status(Status::Failed(why)),
            (LinkEvent::Heard(message), Status::Connected) => self.receive(session, message),
            (LinkEvent::Down(why), Status::Connected) => self.set_status(Status::Lost(why)),
            // These come from a connection that has been given up.
            (LinkEvent::Heard(_) | LinkEvent::Down(_), _) => {}
        }
    }

    /// What the link must do, oldest first.
    pub fn take_commands(&mut self) -> Vec<LinkCommand> {
        mem::take(&mut self.commands)
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<PeerEvent> {
        mem::take(&mut self.events)
    }

    /// Sends again, on a new connection, all that the last one may have lost.
    fn connected(&mut self, session: &mut Session, friend: Option<Name>) {
        session.rename([self.endpoint.name.clone(), friend]);
        self.set_status(Status::Connected);
        if self.endpoint.role == Role::Host && !mem::replace(&mut self.met, true) {
            self.events.push(PeerEvent::Met { continues: true });
        }
        self.send_update(session);
        if self.leaving {
            self.send_goodbye(session);
        }
    }

    /// Handles one message from the other side.
    fn receive(&mut self, session: &mut Session, message: Message) {
        match (message, self.endpoint.role) {
            (Message::StampedAction(request), Role::Host) => self.receive_request(session, request),
            (Message::State(state), Role::Guest) => {
                let taken = match self.met {
                    true => self.receive_state(session, &state),
                    false => self.receive_first_state(session, &state),
                };
                if taken.is_none() {
                    self.reject("a game that does not follow from the moves so far");
                }
            }
            (Message::Bye { finished }, _) => self.receive_goodbye(session, finished),
            _ => self.reject("a message that is not for this side"),
        }
    }

    /// Does the guest's request, unless it is late or against the rules.
    fn receive_request(&mut self, session: &mut Session, request: StampedAction) {
        match self.agreement.apply_request(session, request) {
            Ok(applied) => {
                if request.act == PeerAction::Rematch {
                    self.acknowledged = request.at.game;
                }
                self.events.push(applied);
                self.send_update(session);
            }
            Err(BadRequest::Stale) => {}
            Err(fault) => self.reject(fault),
        }
    }

    /// Takes the host's series in place of the guest's own.
    fn receive_first_state(&mut self, session: &mut Session, state: &State) -> Option<()> {
        let continues = leads_to(&self.agreement.state(session), state);
        let names = session.setup().names.clone();
        (self.agreement, *session) = Agreement::load(Role::Guest, state).ok()?;
        session.rename(names);
        self.met = true;
        self.events.push(PeerEvent::Met { continues });
        Some(())
    }

    /// Goes to the host's state by the actions that lead there; `None` if none do.
    fn receive_state(&mut self, session: &mut Session, state: &State) -> Option<()> {
        let path = verify::path(self.agreement, session, self.request, state)?;
        (self.agreement, *session) = (path.agreement, path.session);
        self.events.extend(path.events);
        let mut trial = self.agreement;
        self.request
            .take_if(|request| trial.apply_request(&mut session.clone(), *request).is_err());
        Some(())
    }

    /// Answers a goodbye. A guest goes on connecting while there is a game that the host might resume.
    fn receive_goodbye(&mut self, session: &Session, finished: u32) {
        self.acknowledged = finished;
        if !self.leaving {
            self.send_goodbye(session);
        }
        if self.endpoint.role == Role::Guest && session.is_over() {
            self.commands.push(LinkCommand::Close);
        }
        self.set_status(Status::Left);
    }

    /// Sends the host's state, or the guest's open request.
    fn send_update(&mut self, session: &Session) {
        match (self.endpoint.role, self.request) {
            (Role::Host, _) => self.send(Message::State(self.agreement.state(session).into())),
            (Role::Guest, Some(request)) => self.send(Message::StampedAction(request)),
            (Role::Guest, None) => {}
        }
    }

    /// Says goodbye, and which results this side has seen.
    fn send_goodbye(&mut self, session: &Session) {
        let last_result = session.round().saturating_add(session.is_over().into());
        let finished = if self.met { last_result } else { 0 };
        self.send(Message::Bye { finished });
    }

    /// Sends `message` if there is a connection.
    fn send(&mut self, message: Message) {
        if self.status == Status::Connected {
            self.commands.push(LinkCommand::Send(message));
        }
    }

    /// Ends the connection because the other side sent `what`. The game stays as it was.
    fn reject(&mut self, what: impl Display) {
        self.commands.push(LinkCommand::Reject(what.to_string()));
        let why = self.endpoint.role.describe_rejection(what);
        self.set_status(match self.endpoint.role {
            Role::Host => Status::Lost(Some(why)),
            Role::Guest => Status::Failed(why),
        });
    }

    /// Changes the link's state, and reports a real change.
    fn set_status(&mut self, status: Status) {
        if self.status != status {
            self.events.push(PeerEvent::Status(status.clone()));
            self.status = status;
        }
    }
}

/// Whether `new` is the `old` game, or a later state of it.
///
/// People use a code again, so a guest may find its host at another game than the one it saved.
fn leads_to(old: &State, new: &State) -> bool {
    let follows = match old.ending() {
        Some(ending) => old.game == new.game && new.ending() == Some(ending),
        None => new.game.moves().starts_with(old.game.moves()) || new.takebacks > old.takebacks,
    };
    follows && old.number == new.number && old.terms() == new.terms()
}
