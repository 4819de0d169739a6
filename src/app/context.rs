//! What every screen may read and write while it handles an event.

use std::fmt::Display;
use std::time::Duration;

use super::{Choices, Controller, Effect, Exit, Job, Launch, Task};
use crate::coach::lesson::LessonProgress;
use crate::coach::puzzle::{Day, PuzzleProgress};
use crate::engine::Level;
use crate::net::protocol::Endpoint;
use crate::rules::{Disc, Game};
use crate::session::{Adaptation, Setup, Terms};
use crate::store::record::{SavedGame, Settings};
use crate::store::request::{SeriesKey, StoreReply, StoreRequest};
use crate::store::resumable::Resumable;
use crate::util::text;

/// The state that outlasts a screen.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub choices: Choices,
    /// The series that was saved last, to which "Continue" leads.
    pub latest: Option<Resumable>,
    /// Whether a write has failed, so that leaving a game may lose it.
    pub cannot_save: bool,
    /// How the player has done at the puzzles.
    pub progress: PuzzleProgress,
    /// The exercises that the player has solved.
    pub lessons: LessonProgress,
    /// The date at launch.
    pub day: Day,
    /// The time of the current event, counted from launch.
    pub now: Duration,
    /// The window's width and height, in characters.
    pub window: (u16, u16),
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
            latest: launch.saved.map(Resumable::from),
            cannot_save: false,
            progress: launch.progress,
            lessons: launch.lessons,
            day: launch.day,
            now: Duration::ZERO,
            window,
            notice: None,
            effects: Vec::new(),
            exit: None,
            remembered: choices.settings(),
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
        let closes = matches!(task, Task::Store(StoreRequest::Close(_)));
        if let Task::Store(StoreRequest::Save(save)) = &task {
            self.latest = Some((**save).clone().into());
        }
        if let Task::Store(StoreRequest::Adapt(stored)) = task {
            self.choices.adapt(stored);
        }
        self.effects.push(Effect::Run(task));
        if closes {
            self.latest = None;
            // The menu may now have an older game to continue.
            self.send(self.exit.is_none().then_some(StoreRequest::ListUnfinished));
        }
    }

    /// Gives the store a request, if there is one.
    pub fn send(&mut self, request: impl Into<Option<StoreRequest>>) {
        let task = request.into().map(Task::Store);
        self.effects.extend(task.map(Effect::Run));
    }

    /// Notes that saving fails, or a game to continue in place of none.
    pub fn receive_store(&mut self, reply: &StoreReply) {
        match (reply, &self.latest) {
            (StoreReply::CannotSave(_), _) => self.cannot_save = true,
            (StoreReply::Unfinished(games), None) => {
                self.latest = games.first().cloned().map(Resumable::from)
            }
            _ => {}
        }
    }

    /// Has the store keep whichever settings the player has changed.
    pub fn remember_settings(&mut self) {
        let new = self.choices.settings();
        if new != self.remembered {
            self.send(StoreRequest::Remember(new.changes_from(&self.remembered)));
            self.remembered = new;
        }
    }

    /// Has the store delete an unfinished game, and list the rest.
    pub fn discard(&mut self, saved: SavedGame) {
        self.latest.take_if(|it| it.snapshot == saved.snapshot);
        self.send(StoreRequest::Discard(Box::new(saved)));
        self.send(StoreRequest::ListUnfinished);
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
        saved: Option<Resumable>,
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
        self.last_key = self.last_key.next();
        self.last_key
    }

    /// An id for new background work.
    pub const fn new_job(&mut self) -> Job {
        self.last_job = self.last_job.next();
        self.last_job
    }

    /// A clock reading that differs from one moment to the next.
    pub const fn clock(&self) -> u64 {
        self.launch_clock.wrapping_add(self.now.as_micros() as u64)
    }
}
