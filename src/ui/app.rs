//! `App`: keeps the stack of screens, gives each event to the screen that it concerns, and draws the one on show.

use std::any::Any;
use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::board::HABIT;
use super::keys::{self, KeyRow, Keys};
use super::reader::Reader;
use super::screens::{self, GameScreen, Menu};
use super::{
    Capabilities, Choices, Context, Drawn, Effect, Event, Exit, Input, Job, Key, Launch, Painter,
    Route, Screen, Start, Target, Task, Transition, layout,
};
use crate::coach::CoachRequest;
use crate::notation::reader::Export;
use crate::session::TimeLeft;
use crate::store::StoreReply;

/// How long a warning stays at least, so that a key already on its way cannot dismiss it.
const READING_TIME: Duration = Duration::from_secs(3);

/// What a key asks for on any screen that allows it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Analyse,
    Moves,
    FullText,
    Help,
    Quit,
}

/// The whole state of the full-screen game.
pub struct App {
    /// The screen on show.
    pub(super) screen: Box<dyn Screen>,
    /// The screens that Esc leads back to, the nearest last.
    beneath: Vec<Box<dyn Screen>>,
    /// What is being read in place of the screen, which goes on meanwhile.
    reader: Option<Reader>,
    /// What the player must be told about files, and when the last of it came.
    warnings: (Vec<String>, Duration),
    /// The state that outlasts a screen.
    pub(super) context: Context,
    /// The request that the coach was last given, while it still stands.
    coach_job: Option<(Job, CoachRequest)>,
    /// The letters that may still follow the last `y` or `n`, and when the last key of that answer came.
    answer: Option<(&'static str, Duration)>,
}

impl App {
    /// Opens on the screen that the command line asked for.
    pub fn new(mut launch: Launch) -> Self {
        let start = mem::replace(&mut launch.start, Start::Menu);
        let warnings = mem::take(&mut launch.warnings);
        let mut context = Context::new(launch, layout::MIN_WINDOW);
        let screen = screens::first(start, &mut context);
        Self {
            screen,
            beneath: Vec::new(),
            reader: None,
            warnings: (warnings, Duration::ZERO),
            context,
            coach_job: None,
            answer: None,
        }
    }

    /// Applies one event, `now` after launch, and returns the work that comes of it.
    pub fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.context.now = now;
        let had_engine = self.wants_engine();
        if let Some(game) = as_game(&mut self.screen) {
            game.count_time(&mut self.context);
        }
        self.route(event);
        self.advance();
        self.run_clocks();
        if had_engine && !self.wants_engine() {
            self.context.start(Task::CancelSearch);
        }
        self.follow_coach_request();
        self.context.remember_settings();
        self.context.page = layout::page_size(self.context.window, &self.warnings.0);
        mem::take(&mut self.context.effects)
    }

    /// Draws one frame on a blank `buffer`, and says what the mouse can point at and which pictures go over it.
    pub fn draw(&self, capabilities: Capabilities, buffer: &mut Buffer) -> Drawn {
        let mut painter = Painter::new(buffer, capabilities, self.choices());
        let view = match &self.reader {
            Some(reader) => reader.view(&self.context),
            None => self.screen.view(&self.context),
        };
        layout::draw(&mut painter, &self.warnings.0, view, &self.key_rows());
        painter.finish()
    }

    /// When something next changes by itself; `None` while the game only waits.
    pub fn wake_at(&self) -> Option<Duration> {
        let due = self.screen.wake_at(self.context.now);
        let wake = due.filter(|_| !self.is_paused());
        let game = self.on_show::<GameScreen>();
        let clock = game.and_then(|game| game.controller.clock_due(TimeLeft::until_change));
        wake.into_iter().chain(clock).min()
    }

    /// Whether finished games may be judged now: neither the computer nor the coach has work.
    pub fn allows_judging(&self) -> bool {
        !self.wants_engine() && self.coach_job.is_none()
    }

    /// Whether time in which the program is suspended counts on the clock.
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "Windows cannot suspend a program")
    )]
    pub fn counts_suspension(&self) -> bool {
        self.on_show::<GameScreen>()
            .is_some_and(|game| game.controller.counts_suspension())
    }

    /// The menu's values, the theme among them.
    pub const fn choices(&self) -> &Choices {
        &self.context.choices
    }

    /// Why the program is to end, once it is and any goodbye to a friend has been said.
    pub fn exit(&self) -> Option<&Exit> {
        let game = self.on_show::<GameScreen>();
        let leaving = game.is_some_and(GameScreen::is_leaving);
        let exit = self.context.exit.as_ref();
        exit.filter(|&exit| !leaving || *exit == Exit::Interrupted)
    }

    /// The screen on show, if it is of this kind.
    pub(super) fn on_show<S: Screen>(&self) -> Option<&S> {
        (self.screen.as_ref() as &dyn Any).downcast_ref()
    }

    /// The keys that work over the screen on show.
    fn keys(&self) -> Keys<Intent> {
        let mut table = Keys::new();
        if self.reader.is_none() {
            let has_game = self.screen.analysable().is_some();
            let has_moves = self.screen.export().is_some();
            let has_text = !self.paragraphs().is_empty();
            table = table
                .when(has_game, |it| it.offer(keys::ANALYSE, Intent::Analyse))
                .when(has_moves, |it| it.key(keys::MOVES, Intent::Moves))
                .when(has_text, |it| it.key(keys::FULL_TEXT, Intent::FullText))
                .offer(keys::HELP, Intent::Help);
        }
        table.offer(keys::QUIT, Intent::Quit)
    }

    /// The paragraphs of the panel on show, whole.
    fn paragraphs(&self) -> Vec<String> {
        self.screen.view(&self.context).panel.paragraphs()
    }

    /// The rows of every key that works now.
    fn key_rows(&self) -> Vec<KeyRow> {
        match &self.reader {
            Some(reader) => [reader.keys().rows, self.keys().rows].concat(),
            None if self.screen.takes_text(&self.context) => self.screen.keys(&self.context),
            None => [self.screen.keys(&self.context), self.keys().rows].concat(),
        }
    }

    /// Whether the game waits because the window is too small to play in.
    const fn is_paused(&self) -> bool {
        !layout::is_large_enough(self.context.window) && self.context.exit.is_none()
    }

    /// Whether the engine has anything to do for the screen on show.
    fn wants_engine(&self) -> bool {
        self.on_show::<GameScreen>()
            .is_some_and(GameScreen::wants_engine)
    }

    /// Gives an event to the part that it concerns.
    fn route(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.input(Input::Paste(text)),
            Event::Hover(target) => self.input(Input::Hover(target)),
            Event::Click(Target::Key(key)) => self.input(Input::Key(key)),
            Event::Click(target) => self.input(Input::Click(target)),
            Event::RightClick(target) => self.right_click(target),
            Event::Interrupt => self.context.exit = Some(Exit::Interrupted),
            Event::Resize { width, height } => self.context.window = (width, height),
            Event::Stored(reply) => self.receive_store(reply),
            Event::Coach(job, reply) if self.coach_job.as_ref().is_some_and(|it| it.0 == job) => {
                self.screen.receive_coach(reply)
            }
            Event::Link(key, event) => {
                self.with_network_game(|game, context| game.handle_link(key, event, context))
            }
            Event::Coach(..) | Event::Tick => {}
            answer => self.screen.receive(answer, &mut self.context),
        }
    }

    /// Says goodbye to a friend if the program is ending, and does what has come due on the screen.
    fn advance(&mut self) {
        if matches!(self.context.exit, Some(Exit::Chosen | Exit::Failed(_))) {
            self.with_network_game(GameScreen::quit);
        }
        while !self.is_paused() {
            if let Some(board) = self.screen.board_input() {
                board.advance(self.context.now);
            }
            match self.screen.advance(&mut self.context) {
                Transition::Stay => break,
                transition => self.navigate(transition),
            }
        }
    }

    /// Lets the clock run in the game on show, unless something hides it, and stops any other.
    fn run_clocks(&mut self) {
        let is_seen = self.reader.is_none() && !self.is_paused();
        let hidden = self.beneath.iter_mut().map(|screen| (screen, false));
        for (screen, is_seen) in hidden.chain([(&mut self.screen, is_seen)]) {
            if let Some(game) = as_game(screen) {
                game.run_clock(is_seen, &mut self.context);
            }
        }
    }

    /// Keeps the coach at work on what the screen on show wants to know, and on nothing else.
    fn follow_coach_request(&mut self) {
        let wanted = self.screen.coach_request();
        if self.coach_job.as_ref().map(|job| &job.1) != wanted.as_ref() {
            self.coach_job = wanted.map(|request| (self.context.new_job(), request));
            self.context.start(match self.coach_job.clone() {
                Some((job, request)) => Task::Coach(job, request),
                None => Task::CancelCoach,
            });
        }
    }

    /// Pops the column under the mouse, on a board that has pops. Anywhere else it means nothing.
    fn right_click(&mut self, target: Target) {
        if let (Target::Column(column), Some(board)) = (target, self.screen.board_input())
            && board.aim_pop(column)
        {
            self.input(Input::Key(keys::UP.keys[0]));
        }
    }

    /// Runs `step` on the network game, if one is open. Any transition that it asks for brings it on show.
    fn with_network_game(
        &mut self,
        step: impl FnOnce(&mut GameScreen, &mut Context) -> Transition,
    ) {
        let is_remote = |game: &&mut GameScreen| game.controller.peer().is_some();
        let screens = self.beneath.iter_mut().chain([&mut self.screen]);
        let found = screens
            .enumerate()
            .find_map(|(depth, screen)| Some((depth, as_game(screen).filter(is_remote)?)));
        let Some((depth, game)) = found else { return };
        let transition = step(game, &mut self.context);
        if !matches!(transition, Transition::Stay) {
            (depth..self.beneath.len()).for_each(|_| self.navigate(Transition::Back));
            self.navigate(transition);
        }
    }

    /// Changes the stack of screens.
    fn navigate(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(route) => {
                let opened = screens::open(route, &mut self.context);
                self.beneath.push(mem::replace(&mut self.screen, opened));
            }
            Transition::Swap(count, route) => {
                self.beneath
                    .truncate((self.beneath.len() + 1).saturating_sub(count));
                self.screen = screens::open(route, &mut self.context);
            }
            Transition::Replace(route) => self.navigate(Transition::Swap(usize::MAX, route)),
            Transition::Back => {
                let beneath = self.beneath.pop();
                self.screen = beneath.unwrap_or_else(|| Box::new(Menu::open(&mut self.context)))
            }
            Transition::CloseOthers => self.beneath.clear(),
            Transition::Help => {
                self.reader = Some(Reader::help(self.screen.help_section(), &self.key_rows()))
            }
        }
    }

    /// Shows the store's warning, or gives its answer to the open screens.
    fn receive_store(&mut self, reply: StoreReply) {
        self.context.receive_store(&reply);
        match reply {
            StoreReply::Warning(text) | StoreReply::CannotSave(text) => {
                let (shown, added) = &mut self.warnings;
                shown.extend((!shown.contains(&text)).then_some(text));
                *added = self.context.now;
            }
            StoreReply::Exported(text) => self.context.notice = Some(text),
            answer => {
                let screens = self.beneath.iter_mut().chain([&mut self.screen]);
                screens.for_each(|screen| screen.receive_store(&answer));
            }
        }
    }

    /// Passes a key on, unless it only finishes a typed answer or column out of habit.
    fn press(&mut self, key: Key) {
        let (now, is_typing) = (self.context.now, self.is_typing());
        let board = self.screen.board_input();
        let ends_column = key == Key::Enter && board.is_some_and(|it| it.ignores_enter(now));
        if !ends_column && (is_typing || !self.finishes_answer(key)) {
            self.input(Input::Key(key));
        }
    }

    /// Whether a text field has the keyboard.
    fn is_typing(&self) -> bool {
        self.reader.is_none() && !self.is_paused() && self.screen.takes_text(&self.context)
    }

    /// Notes `key`, and says whether it is the rest of a `yes` or a `no`, or the Enter after one.
    fn finishes_answer(&mut self, key: Key) -> bool {
        let now = self.context.now;
        let recent = self.answer.take().filter(|&(_, at)| now <= at + HABIT);
        let (rest, finishes) = match (key, recent) {
            (Key::Enter, Some(_)) => (None, true),
            _ if keys::YES.keys.contains(&key) => (Some("es"), false),
            _ if keys::NO.keys.contains(&key) => (Some("o"), false),
            (Key::Char(letter), Some((rest, _))) => rest
                .strip_prefix(letter.to_ascii_lowercase())
                .map_or((None, false), |it| (Some(it), true)),
            _ => (None, false),
        };
        self.answer = rest.map(|rest| (rest, now));
        finishes
    }

    /// Handles what works everywhere, and passes the rest on.
    fn input(&mut self, input: Input) {
        if !matches!(input, Input::Hover(_)) {
            self.context.notice = None;
            if let Some(board) = self.screen.board_input() {
                board.land();
            }
            if self.context.now >= self.warnings.1 + READING_TIME {
                self.warnings.0.clear();
            }
        }
        match self.intent(&input) {
            Some(Intent::Quit) => self.context.exit = Some(Exit::Chosen),
            _ if self.is_paused() => {}
            Some(intent) => self.open(intent),
            None if self.reader.is_some() => {
                let open = self.reader.take();
                self.reader = open.and_then(|it| it.handle(&input, &mut self.context))
            }
            None => {
                let transition = self.screen.handle(input, &mut self.context);
                self.navigate(transition);
            }
        }
    }

    /// What `input` asks for, unless it is a letter of a text or of a word typed for a column.
    fn intent(&mut self, input: &Input) -> Option<Intent> {
        let (key, board) = (input.key()?, self.screen.board_input());
        let is_in_word = board.is_some_and(|board| board.is_in_word(key, self.context.now));
        let intent = self.keys().intent(key);
        intent.filter(|_| !is_in_word && !self.is_typing())
    }

    /// Opens what `intent` asks for over the screen on show.
    fn open(&mut self, intent: Intent) {
        match (intent, self.screen.analysable()) {
            (Intent::Analyse, Some(game)) => {
                let export = self.screen.export();
                let given = export.map_or(0, |it| it.given).min(game.ply());
                self.navigate(Transition::Push(Route::analysis_of(Export { game, given })));
            }
            (Intent::Moves, _) => self.reader = self.screen.export().map(Reader::moves),
            (Intent::FullText, _) => self.reader = Some(Reader::full_text(self.paragraphs())),
            _ => self.navigate(Transition::Help),
        }
    }
}

/// `screen` as a game, if it is one.
fn as_game(screen: &mut Box<dyn Screen>) -> Option<&mut GameScreen> {
    (screen.as_mut() as &mut dyn Any).downcast_mut()
}
