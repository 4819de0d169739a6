//! A series as both front ends run it: the session, its saving, and the link to a friend if it has one.

use std::mem;
use std::time::Duration;

use anyhow::Context;

use super::event::Task;
use crate::engine::Choice;
use crate::net::protocol::{Endpoint, LinkCommand, LinkEvent, PeerAction, Role};
use crate::net::{Peer, PeerEvent, PeerRefusal, Status};
use crate::rules::Disc;
use crate::session::{
    Action, Change, First, Program, Refusal, Session, Setup, Terms, TimeLeft, Turn,
};
use crate::store::StoreRequest;
use crate::store::autosave::{self, Autosave, Save, SeriesKey};

/// How long after each move of a network game the next clock starts: the time that a disc falls.
const NETWORK_DELAY: Duration = Duration::from_millis(200);
/// What a guest's copy of a clock stops at. Only the host says that time has run out.
const GUEST_MINIMUM: Duration = Duration::from_millis(1);

/// What the player at this keyboard is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Column,
    /// The friend's request for a take-back.
    TakeBack,
    PlayAgain,
}

/// Something that the front end should show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// The board or the result has changed, by an action of this side.
    Changed(Disc, Change),
    /// A sentence on an offer or its answer, which the board cannot show.
    Message(String),
    /// The host's port is open.
    Listening,
    Link(Status),
}

/// Owns the one session of a series, and turns each change into updates and tasks.
#[derive(Clone, Debug)]
pub struct Controller {
    session: Session,
    peer: Option<Peer>,
    /// Tells this series and its link from the others of this run.
    key: SeriesKey,
    /// `None` while nothing is to be saved.
    autosave: Option<Autosave>,
    /// The save that a network game was resumed from, until the players meet.
    resumed: Option<Save>,
    /// Whether the player has said no to another game.
    declined: bool,
    /// Whether the series was read from a file, and not started in this run.
    is_from_file: bool,
    /// The moment from which time counts, which may be yet to come; `None` while the clocks stand.
    running_since: Option<Duration>,
    updates: Vec<Update>,
    tasks: Vec<Task>,
}

impl Controller {
    /// A new series at this keyboard. It is saved if it is given a `key`.
    pub fn new(session: Session, key: Option<SeriesKey>) -> Self {
        Self {
            updates: vec![Update::Changed(session.seats()[0], Change::NewGame)],
            session,
            peer: None,
            key: key.unwrap_or_default(),
            autosave: key.map(Autosave::new),
            resumed: None,
            declined: false,
            is_from_file: false,
            running_since: None,
            tasks: Vec::new(),
        }
    }

    /// Continues a saved series. A network game waits for the friend where it was played.
    pub fn resume(saved: Save, key: SeriesKey) -> anyhow::Result<Self> {
        let endpoint = saved.endpoint();
        match endpoint.context("cannot resume the saved network game")? {
            Some(endpoint) => Self::connect(endpoint, Terms::default(), Some(saved), key),
            None => Ok(Self {
                autosave: Some(Autosave::resuming(&saved, key)),
                is_from_file: saved.is_from_file(),
                ..Self::new(autosave::restore(&saved.record)?, Some(key))
            }),
        }
    }

    /// Listens or connects, for the `saved` series or else a new one. A guest gets the host's terms.
    pub fn connect(
        endpoint: Endpoint,
        terms: Terms,
        saved: Option<Save>,
        key: SeriesKey,
    ) -> anyhow::Result<Self> {
        let session = match &saved {
            Some(saved) => autosave::restore(&saved.record)?,
            None => Session::new(Setup::remote(terms), First::You),
        };
        let link = saved.as_ref().and_then(|it| it.record.link());
        let takebacks = link.map_or(0, |link| link.takebacks);
        Ok(Self {
            peer: Some(Peer::new(endpoint.clone(), takebacks)),
            key,
            resumed: saved,
            updates: Vec::new(),
            tasks: vec![Task::OpenLink(key, endpoint)],
            ..Self::new(session, None)
        })
    }

    /// The game, the players and the score.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// This end of the link, in a network game.
    pub const fn peer(&self) -> Option<&Peer> {
        self.peer.as_ref()
    }

    /// Whether it waits for a friend in order to go on with a saved game.
    pub const fn is_resuming(&self) -> bool {
        self.resumed.is_some()
    }

    /// The program that a saved game would start, which the player must first be shown and agree to.
    pub fn program_to_confirm(&self) -> Option<&Program> {
        let program = self.session.setup().opponent().program();
        program.filter(|_| self.is_from_file)
    }

    /// What the player should be asked now; `None` while it is for someone else to act.
    pub fn prompt(&self) -> Option<Prompt> {
        match (self.peer(), self.session.turn()) {
            (Some(peer), _) if peer.is_waiting() => None,
            (Some(peer), _) if peer.is_asked_for_take_back() => Some(Prompt::TakeBack),
            (_, Turn::Over(_)) => Some(Prompt::PlayAgain),
            (_, Turn::Person) => Some(Prompt::Column),
            (_, Turn::Computer | Turn::Remote) => None,
        }
    }

    /// Does what the player at this keyboard asks. Against a friend, an undo or a new game is an offer.
    pub fn act(&mut self, action: Action) -> Result<(), PeerRefusal> {
        let request = match action {
            Action::Play(played) => Some(PeerAction::Move(played)),
            Action::Undo if self.session.is_over() => None,
            Action::Undo => Some(PeerAction::TakeBack),
            Action::Resign => Some(PeerAction::Resign),
            Action::NewGame(_) => Some(PeerAction::Rematch),
            Action::Redo | Action::Consult(_) | Action::Spend(_) | Action::SetClocks(_) => None,
        };
        match (request, self.peer.is_some()) {
            (Some(request), true) => self.request(request),
            (None, true) if action == Action::Undo => Err(Refusal::NeedsAgreement.into()),
            _ => Ok(self.apply(self.session.keyboard_side(), action)?),
        }
    }

    /// Answers the friend's request for a take-back.
    pub fn answer_take_back(&mut self, yes: bool) -> Result<(), PeerRefusal> {
        self.request(if yes {
            PeerAction::Accept
        } else {
            PeerAction::Decline
        })
    }

    /// Plays the computer's move.
    pub fn play_computer(&mut self, choice: Choice) -> Result<(), Refusal> {
        let [_, computer] = self.session.seats();
        self.apply(computer, Action::Play(choice.played()))
    }

    /// Ends the game as a loss for the outside program, which is kept as its resignation.
    pub fn forfeit_program(&mut self) -> Result<(), Refusal> {
        self.apply(self.session.seats()[1], Action::Resign)
    }

    /// Takes the time until `now` from the clock that is running. It comes before any other call.
    pub fn count_time(&mut self, now: Duration) {
        let lap = self.running_since.map(|since| now.saturating_sub(since));
        self.running_since = self.running_since.map(|since| since.max(now));
        let Some((time, TimeLeft(left))) = lap.zip(self.session.time_to_move()) else {
            return;
        };
        match &mut self.peer {
            Some(peer) if peer.endpoint.role == Role::Guest => {
                self.spend(time.min(left.saturating_sub(GUEST_MINIMUM)));
            }
            Some(peer) if time >= left => {
                peer.time_out(&mut self.session);
                self.follow_peer();
            }
            _ => self.spend(time),
        }
    }

    /// Runs the clock of the side to move from `now` on if it is `allowed` to, or stops and saves it.
    ///
    /// It never runs while the link to a friend is down.
    pub fn run_clock(&mut self, now: Duration, allowed: bool) {
        let peer = self.peer();
        let is_linked = peer.is_none_or(|it| it.status == Status::Connected);
        let delay = peer.map_or(Duration::ZERO, |_| NETWORK_DELAY);
        if allowed && is_linked && self.session.time_to_move().is_some() {
            self.running_since.get_or_insert(now + delay);
        } else if self.running_since.take().is_some() {
            self.save(Change::ClocksStopped);
        }
    }

    /// Whether a suspension now is time on the clock. A friend's game goes on, but the friend is not charged for it.
    pub fn counts_suspension(&self) -> bool {
        self.peer.is_some() && self.session.turn() == Turn::Person
    }

    /// When the running clock will have gone on by `step` of the time that it has left.
    pub fn clock_due(&self, step: fn(TimeLeft) -> Duration) -> Option<Duration> {
        let left = self.session.time_to_move()?;
        let role = self.peer().map(|peer| peer.endpoint.role);
        let awaits_host = left.0 <= GUEST_MINIMUM && role == Some(Role::Guest);
        Some(self.running_since.filter(|_| !awaits_host)? + step(left))
    }

    /// Handles what the link with this `key` reports. An event from an older link is dropped.
    pub fn handle_link(&mut self, key: SeriesKey, event: LinkEvent) {
        if let Some(peer) = self.peer.as_mut().filter(|_| key == self.key) {
            peer.handle(&mut self.session, event);
            self.follow_peer();
        }
    }

    /// Notes that the player wants no other game.
    pub const fn decline_replay(&mut self) {
        self.declined = true;
    }

    /// Says goodbye to the friend, if there is one. [`Self::close`] must follow.
    pub fn leave(&mut self) {
        if let Some(peer) = &mut self.peer {
            peer.leave(&self.session);
            self.follow_peer();
        }
    }

    /// Whether the friend's goodbye may yet acknowledge the result, and so end the series.
    pub fn awaits_acknowledgement(&self) -> bool {
        let awaits =
            |peer: &Peer| peer.status == Status::Connected && !peer.shares_result(&self.session);
        self.session.is_over() && self.peer().is_some_and(awaits)
    }

    /// Closes the link, and ends the series for good if nobody has any more use for it.
    ///
    /// That is so once both sides of a network game have the result, or if a replay was declined.
    pub fn close(&mut self) {
        let (session, peer) = (&self.session, self.peer.as_ref());
        let ends = peer.map_or(self.declined, |peer| peer.shares_result(session));
        let autosave = self.autosave.take().filter(|_| ends);
        let last = autosave.and_then(|it| it.latest(session, peer));
        let store = last.map(|save| Task::Store(StoreRequest::Close(save)));
        let link = peer.map(|_| Task::Link(LinkCommand::Close));
        let program = session.setup().opponent().program();
        let tasks = [store, link, program.map(|_| Task::EndProgram)];
        self.tasks.extend(tasks.into_iter().flatten());
    }

    /// What has happened since the last call, oldest first.
    pub fn take_updates(&mut self) -> Vec<Update> {
        mem::take(&mut self.updates)
    }

    /// The work that has come up since the last call. A save comes before the message that shows it.
    pub fn take_tasks(&mut self) -> Vec<Task> {
        mem::take(&mut self.tasks)
    }

    /// Applies an action that needs nobody's agreement.
    fn apply(&mut self, side: Disc, action: Action) -> Result<(), Refusal> {
        let before = self.session.next_adaptation();
        let change = self.session.apply(side, action)?;
        self.changed(side, change);
        let after = self.session.next_adaptation();
        if after != before && after.is_stored {
            self.tasks.push(Task::Store(StoreRequest::Adapt(after)));
        }
        Ok(())
    }

    /// Takes `time` from the side to move, which a session never refuses.
    fn spend(&mut self, time: Duration) {
        let _ = self.apply(self.session.game().turn(), Action::Spend(time));
    }

    /// Makes a request of the link.
    fn request(&mut self, action: PeerAction) -> Result<(), PeerRefusal> {
        let peer = self.peer.as_mut().ok_or(PeerRefusal::NotAsked)?;
        peer.act(&mut self.session, action)?;
        self.follow_peer();
        Ok(())
    }

    /// Saves a change, and reports it.
    fn changed(&mut self, side: Disc, change: Change) {
        self.save(change);
        if change.is_visible() {
            self.running_since = None;
            self.updates.push(Update::Changed(side, change));
        }
    }

    /// Asks the store to keep the session, if `change` calls for that.
    fn save(&mut self, change: Change) {
        let autosave = self.autosave.as_mut();
        let save = autosave.and_then(|it| it.after(change, &self.session, self.peer.as_ref()));
        self.tasks
            .extend(save.map(|save| Task::Store(StoreRequest::Save(save))));
    }

    /// Saves and reports what has happened at this end of the link, and then sends its messages.
    fn follow_peer(&mut self) {
        let Some(peer) = &mut self.peer else { return };
        let role = peer.endpoint.role;
        let (events, commands) = (peer.take_events(), peer.take_commands());
        for event in events {
            match event {
                PeerEvent::Listening => self.updates.push(Update::Listening),
                PeerEvent::Status(status) => self.updates.push(Update::Link(status)),
                PeerEvent::Met { continues } => self.met(role, continues),
                PeerEvent::TimedOut => self.changed(self.session.game().turn(), Change::TimedOut),
                PeerEvent::Applied(by, action, change) => {
                    let friend = self.session.name(self.session.seats()[1]);
                    self.updates
                        .extend(message(by == role, action, change, friend).map(Update::Message));
                    self.changed(self.session.seats()[usize::from(by != role)], change);
                }
            }
        }
        self.tasks.extend(commands.into_iter().map(Task::Link));
    }

    /// Starts saving, in the resumed game's file if this game `continues` it.
    fn met(&mut self, role: Role, continues: bool) {
        let resumed = self.resumed.take().filter(|_| continues);
        let is_saved = match &resumed {
            Some(saved) => autosave::record_of(&self.session, self.peer())
                .is_some_and(|it| it.is_same_as(&saved.record)),
            // A game that was over when this guest joined is in its history already.
            None => role == Role::Guest && self.session.is_over(),
        };
        self.autosave = Some(resumed.map_or(Autosave::new(self.key), |it| {
            Autosave::resuming(&it, self.key)
        }));
        self.save(if is_saved {
            Change::Nothing
        } else {
            Change::Position
        });
        self.updates
            .push(Update::Changed(self.session.seats()[0], Change::NewGame));
    }
}

/// The sentence for an offer or its answer, by the player at this keyboard if it is their `own`.
fn message(own: bool, action: PeerAction, change: Change, friend: &str) -> Option<String> {
    let words = match (own, action) {
        _ if matches!(change, Change::NewGame) => return None,
        (true, PeerAction::TakeBack) => "You asked to take your move back.",
        (true, PeerAction::Accept) => "Your friend's move is taken back.",
        (true, PeerAction::Rematch) => "You asked for a rematch.",
        (false, PeerAction::TakeBack) => "Your friend asks to take a move back.",
        (false, PeerAction::Accept) => "Your friend agreed to the take-back.",
        (false, PeerAction::Decline) => "Your friend declined the take-back.",
        (false, PeerAction::Rematch) => &format!("{friend} wants a rematch."),
        _ => return None,
    };
    Some(words.to_owned())
}
