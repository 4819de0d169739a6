//! What every screen may read and write while it handles an event.

use std::fmt::Display;
use std::time::Duration;

use ratatui::layout::Size;

use super::{Choices, Controller, Effect, Exit, Job, Launch, Task};
use crate::engine::Level;
use crate::learn::Learner;
use crate::net::protocol::Endpoint;
use crate::rules::{Disc, Game};
use crate::session::{Adaptation, Name, Setup, Terms};
use crate::store::{GameRecord, Save, SeriesKey, Settings, StoreReply, StoreRequest};
use crate::util::text;

/// The state that outlasts a screen.
#[derive(Clone, Debug)]
pub struct Context {
    pub choices: Choices,
    /// The series that was saved last, to which "Continue" leads.
    pub latest: Option<Save>,
    /// Whether a write has failed, so that leaving a game may lose it.
    pub cannot_save: bool,
    pub learner: Learner,
    /// The time of the current event, counted from launch.
    pub now: Duration,
    /// The window's width and height, in characters.
    pub window: (u16, u16),
    /// The size that a panel without a board has on the screen.
    pub page: Size,
    /// Why the last input was refused; the next one clears it.
    pub notice: Option<String>,
    /// What the current event has asked for so far.
    pub effects: Vec<Effect>,
    /// Set once the program is to end.
    pub exit: Option<Exit>,
    /// The settings as the store last heard them.
    remembered: Settings,
    launch_clock: u64,
    last_job: Job,
    last_key: SeriesKey,
}

impl Context {
    /// The context at the moment of launch.
    pub fn new(launch: Launch, window: (u16, u16)) -> Self {
        let choices = Choices::new(&launch);
        Self {
            latest: launch.saved.map(Save::from),
            cannot_save: false,
            learner: launch.learner,
            now: Duration::ZERO,
            window,
            page: window.into(),
            notice: None,
            effects: Vec::new(),
            exit: None,
            remembered: choices.settings.clone(),
            choices,
            launch_clock: launch.clock,
            last_job: Job::default(),
            last_key: SeriesKey::default(),
        }
    }

    /// Puts the cause of a refusal on the status line.
    pub fn refuse(&mut self, cause: impl Display) {
        self.notice = Some(text::sentence(&format!("{cause:#}")));
    }

    /// The value of `result`; or else its error goes on the status line.
    pub fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.refuse(cause)).ok()
    }

    /// Offers `text` to the terminal's clipboard. A terminal does not say whether it took it.
    pub fn copy(&mut self, text: String) {
        self.effects.push(Effect::Copy(text));
        self.notice = Some("Sent to the terminal's clipboard.".to_owned());
    }

    /// Asks the runtime to start `task`. A series that is saved becomes the one to continue.
    pub fn start(&mut self, task: Task) {
        self.latest
            .take_if(|_| matches!(task, Task::Store(StoreRequest::Close(_))));
        if let Task::Store(StoreRequest::Save(save)) = &task {
            self.latest = Some((**save).clone());
        }
        if let Task::Store(StoreRequest::Adapt(stored)) = task {
            self.choices.adapt(stored);
        }
        self.effects.push(Effect::Run(task));
    }

    /// Gives the store a request, if there is one.
    pub fn send(&mut self, request: impl Into<Option<StoreRequest>>) {
        let task = request.into().map(Task::Store);
        self.effects.extend(task.map(Effect::Run));
    }

    /// The game that "Continue" leads to: the latest, if it is under way or a friend may come back for it.
    pub fn unfinished(&self) -> Option<&GameRecord> {
        let latest = self.latest.as_ref().map(|save| &save.record);
        latest.filter(|record| record.is_under_way() || record.link().is_some())
    }

    /// Notes that saving fails, or a game to continue in place of none.
    pub fn receive_store(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::CannotSave(_) => self.cannot_save = true,
            StoreReply::Unfinished(games) if self.unfinished().is_none() && !games.is_empty() => {
                self.latest = Some(games[0].clone().into())
            }
            _ => {}
        }
    }

    /// Has the store keep whichever settings the player has changed.
    pub fn remember_settings(&mut self) {
        let new = self.choices.settings.clone();
        if new != self.remembered {
            self.send(StoreRequest::Remember(new.changes_from(&self.remembered)));
            self.remembered = new;
        }
    }

    /// Has the store delete an unfinished game, and list the rest.
    pub fn discard(&mut self, saved: GameRecord) {
        self.latest.take_if(|it| it.record.is_same_as(&saved));
        self.send(StoreRequest::Discard(Box::new(saved)));
        self.send(StoreRequest::ListUnfinished);
    }

    /// Gives the first `player`, 0, or the second the name that is `typed`; or says why not, and returns false.
    pub fn set_name(&mut self, player: usize, typed: &str) -> bool {
        self.check(Name::optional(typed))
            .map(|name| self.choices.settings.names[player] = name)
            .is_some()
    }

    /// The setup for a new series, unless the chosen program cannot play on the chosen board.
    pub fn take_setup(&mut self) -> Option<Setup> {
        let setup = self.choices.take_setup();
        let program = setup.opponent().program();
        let fits = program.map_or(Ok(()), |it| it.check(setup.start.shape()));
        self.check(fits).map(|()| setup)
    }

    /// Continues the series that was saved last, or says why it cannot.
    pub fn resume_latest(&mut self) -> Option<Box<Controller>> {
        let controller = Controller::resume(self.latest.clone()?, self.new_key());
        self.check(controller).map(Box::new)
    }

    /// Opens a network game, as [`Controller::connect`] does, or says why it cannot.
    pub fn connect(
        &mut self,
        endpoint: Endpoint,
        terms: Terms,
        saved: Option<Save>,
    ) -> Option<Box<Controller>> {
        self.latest = saved.clone().or(self.latest.take());
        let controller = Controller::connect(endpoint, terms, saved, self.new_key());
        self.check(controller).map(Box::new)
    }

    /// A second try from `start`, in which the player has this `side` against `level`.
    pub fn second_try(&self, start: Game, level: Level, side: Disc) -> Setup {
        let chosen = self.choices.setup();
        Setup {
            names: [chosen.names[0].clone(), None],
            time: chosen.time,
            adaptation: Adaptation::starting_at(chosen.adaptation.strength),
            ..Setup::playing_on(start, level, side, self.clock())
        }
    }

    /// A key that no earlier series of this run had.
    pub const fn new_key(&mut self) -> SeriesKey {
        self.last_key.0 += 1;
        self.last_key
    }

    /// An id for new background work.
    pub const fn new_job(&mut self) -> Job {
        self.last_job.0 += 1;
        self.last_job
    }

    /// A clock reading that differs from one moment to the next.
    pub const fn clock(&self) -> u64 {
        self.launch_clock.wrapping_add(self.now.as_micros() as u64)
    }
}

/// Decides when to ask the store again for something that may have changed.
///
/// One request at most is under way, which keeps the answers in order.
#[derive(Clone, Debug, Default)]
pub struct Refresh {
    /// Whether nothing has changed since the last request.
    is_current: bool,
    is_waiting: bool,
}

impl Refresh {
    /// Notes that the last answer may be out of date.
    pub const fn invalidate(&mut self) {
        self.is_current = false;
    }

    /// Sends `request` if an answer is needed and none is on its way.
    pub fn ask(&mut self, request: StoreRequest, context: &mut Context) {
        if !self.is_current && !self.is_waiting {
            (self.is_current, self.is_waiting) = (true, true);
            context.send(request);
        }
    }

    /// Notes that an answer has come, and says whether one was awaited.
    pub const fn answered(&mut self) -> bool {
        std::mem::replace(&mut self.is_waiting, false)
    }
}
