//! What every screen may read and write while it handles an event.

use std::fmt::Display;
use std::time::Duration;

use super::friend::Friend;
use super::saving::Saving;
use super::{Choices, Effect, Exit, Job, Launch, Task};
use crate::coach::puzzle::{Day, PuzzleProgress};
use crate::store::request::StoreRequest;
use crate::util::text;

/// The state that outlasts a screen.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub choices: Choices,
    pub saving: Saving,
    /// How the player has done at the puzzles.
    pub progress: PuzzleProgress,
    /// The date at launch.
    pub day: Day,
    /// The time of the event in hand, counted from launch.
    pub now: Duration,
    /// Why the last input was refused; the next one clears it.
    pub notice: Option<String>,
    /// What the event in hand has asked for so far.
    pub effects: Vec<Effect>,
    /// The series against a friend, from the opening of its link until the player leaves it.
    pub friend: Option<Friend>,
    /// Set once the program is to end.
    pub exit: Option<Exit>,
    launch_clock: u64,
    last_job: Job,
}

impl Context {
    /// The context at the moment of launch.
    pub fn new(launch: Launch) -> Self {
        let choices = Choices::new(&launch);
        Self {
            saving: Saving::new(choices.settings(), launch.saved),
            launch_clock: launch.clock,
            progress: launch.progress,
            day: launch.day,
            choices,
            now: Duration::ZERO,
            notice: None,
            friend: None,
            exit: None,
            effects: Vec::new(),
            last_job: Job::default(),
        }
    }

    /// Puts the cause of a refusal on the status line.
    pub fn refuse(&mut self, cause: impl Display) {
        self.notice = Some(text::sentence(&cause.to_string()));
    }

    /// Offers `text` to the terminal's clipboard. A terminal does not say whether it took it.
    pub fn copy(&mut self, text: String) {
        self.effects.push(Effect::Copy(text));
        self.notice = Some("Sent to the terminal's clipboard.".to_owned());
    }

    /// Asks the runtime to start `task`.
    pub fn start(&mut self, task: Task) {
        self.effects.push(Effect::Run(task));
    }

    /// Gives the store an errand, if there is one.
    pub fn send(&mut self, request: impl Into<Option<StoreRequest>>) {
        let task = request.into().map(Task::Store);
        self.effects.extend(task.map(Effect::Run));
    }

    /// A name for new background work.
    pub fn new_job(&mut self) -> Job {
        self.last_job = self.last_job.next();
        self.last_job
    }

    /// A clock reading that differs from one moment to the next.
    pub fn clock(&self) -> u64 {
        self.launch_clock.wrapping_add(self.now.as_micros() as u64)
    }
}
