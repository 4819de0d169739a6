//! `App`: routes each event to the help or to the screen on show.

use std::mem;
use std::time::Duration;

use super::adviser::Adviser;
use super::bulletin::Bulletin;
use super::context::Context;
use super::event::Input;
use super::keys::{self, KeyHint};
use super::{
    Choices, Command, Effect, Event, Exit, Help, Key, Launch, Meeting, MoveSheet, Puzzles, Screen,
    Start, Target, Task,
};
use crate::coach::puzzle::PuzzleProgress;
use crate::session::Session;
use crate::session::remote::Remote;
use crate::store::request::StoreReply;

/// The whole state of the full-screen game.
#[derive(Clone, Debug)]
pub struct App {
    screen: Screen,
    help: Option<Help>,
    sheet: Option<MoveSheet>,
    bulletin: Bulletin,
    context: Context,
    adviser: Adviser,
    /// Width and height, in characters.
    window: (u16, u16),
}

impl App {
    /// The smallest window that holds a few cells and the status line.
    pub const MIN_WINDOW: (u16, u16) = (16, 6);

    /// Opens on the screen that the command line asked for.
    pub fn new(mut launch: Launch) -> Self {
        let (start, bulletin) = (
            launch.start.clone(),
            Bulletin::new(mem::take(&mut launch.warnings)),
        );
        let mut context = Context::new(launch);
        let screen = match start {
            Start::Menu => Screen::default(),
            Start::Game => Screen::new_series(&mut context),
            Start::Resume => Screen::resume(None, &mut context),
            Start::Puzzles => Puzzles::open(&context),
            Start::Friend(remote) => Meeting::open(*remote, None, &mut context),
        };
        Self {
            screen,
            help: None,
            sheet: None,
            bulletin,
            context,
            adviser: Adviser::default(),
            window: Self::MIN_WINDOW,
        }
    }

    /// Applies one event, `now` after launch, and returns the work that comes of it.
    pub fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.context.now = now;
        let had_engine = self.screen.wants_engine();
        self.route(event);
        self.catch_up();
        if had_engine && !self.screen.wants_engine() {
            self.context.start(Task::CancelSearch);
        }
        self.adviser.follow(self.screen.ask(), &mut self.context);
        self.save();
        // After the save, so that a host shows its guest no move that it could lose.
        self.context.relay();
        mem::take(&mut self.context.effects)
    }

    /// When something next changes by itself; `None` while the game only waits.
    pub fn wake_at(&self) -> Option<Duration> {
        let wake = self.screen.wake_at(self.context.now);
        wake.filter(|_| !self.is_cramped())
    }

    /// The screen on show, which may be behind the help.
    pub const fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The help, while it is open.
    pub const fn help(&self) -> Option<Help> {
        self.help
    }

    /// The move string, while it is on show.
    pub const fn sheet(&self) -> Option<&MoveSheet> {
        self.sheet.as_ref()
    }

    /// What the player must be told about files.
    pub fn warnings(&self) -> &[String] {
        self.bulletin.warnings()
    }

    /// The series that "Continue" leads to.
    pub fn saved(&self) -> Option<&Session> {
        self.context.saving.latest()
    }

    /// The menu's values, the theme among them.
    pub const fn choices(&self) -> &Choices {
        &self.context.choices
    }

    /// How the player has done at the puzzles.
    pub const fn progress(&self) -> &PuzzleProgress {
        &self.context.progress
    }

    /// The series against a friend, while there is one.
    pub fn friend(&self) -> Option<&Remote> {
        self.context.friend.as_ref().map(|friend| &friend.remote)
    }

    /// Why the program is to end, once it is.
    pub const fn exit(&self) -> Option<&Exit> {
        self.context.exit.as_ref()
    }

    /// Why the last input was refused, as a sentence.
    pub fn notice(&self) -> Option<&str> {
        self.context.notice.as_deref()
    }

    /// The time of the last event, which is the moment that a frame shows.
    pub const fn now(&self) -> Duration {
        self.context.now
    }

    /// The keys that matter now, the most useful first.
    pub fn key_hints(&self) -> Vec<KeyHint> {
        match self.help {
            Some(_) => Help::KEY_HINTS.to_vec(),
            None if self.sheet.is_some() => MoveSheet::KEY_HINTS.to_vec(),
            None => self.screen.key_hints(),
        }
    }

    /// Whether the window is too small to play in, so that the game waits.
    const fn is_cramped(&self) -> bool {
        self.window.0 < Self::MIN_WINDOW.0 || self.window.1 < Self::MIN_WINDOW.1
    }

    /// Gives an event to the part that it concerns.
    fn route(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.input(Input::Paste(text)),
            Event::Hover(target) => self.input(Input::Hover(target)),
            Event::Click(Target::Command(command)) => self.input(Input::Command(command)),
            Event::Click(target) => self.input(Input::Click(target)),
            Event::Interrupt => self.context.exit = Some(Exit::Interrupted),
            Event::Resize { width, height } => self.window = (width, height),
            Event::Chose { job, choice } => self.screen.receive(job, choice),
            Event::Stored(reply) => self.hear(reply),
            Event::Found { job, finding } if self.adviser.awaits(job) => self.screen.learn(finding),
            Event::Link { link, signal } => self.context.hear(link, signal),
            Event::Code(code) => self.screen.suggest(&code),
            Event::Found { .. } | Event::Tick => {}
        }
    }

    /// Brings the screen up to date with the friend, and with the time.
    fn catch_up(&mut self) {
        self.screen = mem::take(&mut self.screen).follow_friend(&mut self.context);
        let quits = matches!(self.exit(), Some(Exit::Chosen | Exit::Failed(_)));
        if quits || self.screen.is_menu() {
            self.context.part();
        }
        if !self.is_cramped() {
            self.screen = mem::take(&mut self.screen).advance(&mut self.context);
        }
    }

    /// Has the store keep whatever the last event changed, on whichever screen.
    fn save(&mut self) {
        let context = &mut self.context;
        if let Some(table) = self.screen.table_mut() {
            table.save(context);
        }
        let settings = context.saving.note_settings(context.choices.settings());
        context.send(settings);
    }

    /// Shows the store's news, or gives its answer to the screen that asked.
    fn hear(&mut self, reply: StoreReply) {
        self.context.saving.hear(&reply);
        match reply {
            StoreReply::Warning(text) | StoreReply::CannotSave(text) => {
                self.bulletin.post(text, self.now())
            }
            StoreReply::Exported(text) => self.context.notice = Some(text),
            answer => self.screen.hear(answer),
        }
    }

    /// Looks a key up, unless a text field takes it as it is.
    fn press(&mut self, key: Key) {
        let typing = self.help.is_none() && !self.is_cramped() && self.screen.takes_text();
        match (key, keys::command(key)) {
            (Key::Char(letter), command) if typing || command.is_none() => {
                self.input(Input::Char(letter));
            }
            (Key::Enter, _) if self.swallows_enter() => {}
            (_, Some(command)) => self.input(Input::Command(command)),
            (_, None) => {}
        }
    }

    /// Whether an Enter now is only the habitual end of a typed column.
    fn swallows_enter(&mut self) -> bool {
        let (hand, now) = (self.screen.hand_mut(), self.context.now);
        hand.is_some_and(|hand| hand.swallows_enter(now))
    }

    /// Serves what works everywhere, and passes the rest on.
    fn input(&mut self, input: Input) {
        if !matches!(input, Input::Hover(_)) {
            self.context.notice = None;
            self.screen = mem::take(&mut self.screen).hurry(&self.context);
            self.bulletin.pass(self.context.now);
        }
        match (input, self.help) {
            (Input::Command(Command::Quit), _) => self.context.exit = Some(Exit::Chosen),
            _ if self.is_cramped() => {}
            (input, Some(help)) => self.help = help.handle(&input, self.window),
            (input, None) if self.screen.opens_help(&input) => self.help = Some(Help::default()),
            (input, None) => self.serve(input),
        }
    }

    /// Gives an input to the move string, or opens that, or gives it to the screen.
    fn serve(&mut self, input: Input) {
        if let Some(sheet) = self.sheet.take() {
            self.sheet = sheet.handle(&input, &mut self.context);
        } else if input == Input::Command(Command::Moves)
            && let Some(game) = self.screen.game()
        {
            self.sheet = Some(MoveSheet(game.clone()));
        } else {
            self.screen = mem::take(&mut self.screen).handle(input, &mut self.context);
        }
    }
}
