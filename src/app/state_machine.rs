//! `App`: keeps the stack of screens, and gives each event to the screen or the pop-up that it concerns.

use std::mem;
use std::time::Duration;

use super::coach_jobs::CoachJobs;
use super::context::Context;
use super::event::Input;
use super::habit::AnswerHabit;
use super::keys::{self, KeyHint};
use super::navigation::{Route, Transition};
use super::popups::{FullText, Help, MoveString, Popup};
use super::screens::Screen;
use super::screens::game::GameScreen;
use super::screens::menu::Menu;
use super::warnings::Warnings;
use super::{Choices, Command, Effect, Event, Exit, Key, Launch, Start, Target, Task};
use crate::coach::lesson::LessonProgress;
use crate::coach::puzzle::PuzzleProgress;
use crate::notation::reader::Export;
use crate::session::TimeLeft;
use crate::store::request::StoreReply;
use crate::store::resumable::Resumable;

/// The whole state of the full-screen game.
#[derive(Clone, Debug)]
pub struct App {
    /// The screen on show.
    screen: Screen,
    /// The screens that Esc leads back to, the nearest last.
    beneath: Vec<Screen>,
    help: Option<Help>,
    popup: Option<Popup>,
    warnings: Warnings,
    context: Context,
    coach_jobs: CoachJobs,
    answer_habit: AnswerHabit,
}

impl App {
    /// The smallest window that holds a few cells and the status line.
    pub const MIN_WINDOW: (u16, u16) = (16, 6);

    /// Opens on the screen that the command line asked for.
    pub fn new(mut launch: Launch) -> Self {
        let start = mem::replace(&mut launch.start, Start::Menu);
        let mut app = Self {
            screen: Screen::Menu(Menu::default()),
            beneath: Vec::new(),
            help: None,
            popup: None,
            warnings: Warnings::new(mem::take(&mut launch.warnings)),
            context: Context::new(launch, Self::MIN_WINDOW),
            coach_jobs: CoachJobs::default(),
            answer_habit: AnswerHabit::default(),
        };
        let route = first_route(start, &mut app.context);
        app.navigate(route.map_or(Transition::Stay, Transition::Replace));
        if let Screen::Game(game) = &mut app.screen {
            game.quit_if_not_met();
        }
        app
    }

    /// Applies one event, `now` after launch, and returns the work that comes of it.
    pub fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.context.now = now;
        let had_engine = self.wants_engine();
        if let Screen::Game(game) = &mut self.screen {
            game.count_time(&mut self.context);
        }
        self.route(event);
        self.advance();
        self.run_clocks();
        if had_engine && !self.wants_engine() {
            self.context.start(Task::CancelSearch);
        }
        self.coach_jobs
            .follow(self.screen.handler().coach_request(), &mut self.context);
        self.context.remember_settings();
        mem::take(&mut self.context.effects)
    }

    /// When something next changes by itself; `None` while the game only waits.
    pub fn wake_at(&self) -> Option<Duration> {
        let wake = self.screen.handler().wake_at(self.context.now);
        let clock = match &self.screen {
            Screen::Game(game) => game.controller().clock_due(TimeLeft::until_change),
            _ => None,
        };
        let both = wake.filter(|_| !self.is_paused()).into_iter().chain(clock);
        both.min()
    }

    /// Whether finished games may be judged now: neither the computer nor the coach has work.
    pub fn allows_judging(&self) -> bool {
        !self.wants_engine() && self.screen.handler().coach_request().is_none()
    }

    /// Whether time in which the program is suspended counts on the clock.
    pub fn counts_suspension(&self) -> bool {
        matches!(&self.screen, Screen::Game(game) if game.controller().counts_suspension())
    }

    /// The screen on show, which may be behind the help.
    pub const fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The help, while it is open.
    pub const fn help(&self) -> Option<Help> {
        self.help
    }

    /// The pop-up that is shown in place of the screen, if one is.
    pub const fn popup(&self) -> Option<&Popup> {
        self.popup.as_ref()
    }

    /// What the player must be told about files.
    pub fn warnings(&self) -> &[String] {
        self.warnings.shown()
    }

    /// The series that "Continue" leads to.
    pub const fn saved(&self) -> Option<&Resumable> {
        self.context.latest.as_ref()
    }

    /// The menu's values, the theme among them.
    pub const fn choices(&self) -> &Choices {
        &self.context.choices
    }

    /// How the player has done at the puzzles.
    pub const fn progress(&self) -> &PuzzleProgress {
        &self.context.progress
    }

    /// The exercises that the player has solved.
    pub const fn lessons(&self) -> &LessonProgress {
        &self.context.lessons
    }

    /// Why the program is to end, once it is and any goodbye to a friend has been said.
    pub fn exit(&self) -> Option<&Exit> {
        let leaving = matches!(&self.screen, Screen::Game(game) if game.is_leaving());
        self.context
            .exit
            .as_ref()
            .filter(|&exit| !leaving || *exit == Exit::Interrupted)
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
        let screen = self.screen.handler();
        let everywhere = vec![(Command::Help, "help"), (Command::Quit, "quit")];
        match (self.help, &self.popup) {
            (Some(_), _) => Help::KEY_HINTS.to_vec(),
            (_, Some(popup)) => popup.key_hints().to_vec(),
            _ if screen.takes_text() => screen.key_hints(),
            _ => [screen.key_hints(), everywhere].concat(),
        }
    }

    /// Whether the game waits because the window is too small to play in.
    const fn is_paused(&self) -> bool {
        let (width, height) = self.context.window;
        let small = width < Self::MIN_WINDOW.0 || height < Self::MIN_WINDOW.1;
        small && self.context.exit.is_none()
    }

    /// Whether the engine has anything to do for the screen on show.
    fn wants_engine(&self) -> bool {
        matches!(&self.screen, Screen::Game(game) if game.wants_engine())
    }

    /// Gives an event to the part that it concerns.
    fn route(&mut self, event: Event) {
        match (event, &mut self.screen) {
            (Event::Key(key), _) => self.press(key),
            (Event::Paste(text), _) => self.input(Input::Paste(text)),
            (Event::Hover(target), _) => self.input(Input::Hover(target)),
            (Event::Click(Target::Command(command)), _) => self.input(Input::Command(command)),
            (Event::Click(target), _) => self.input(Input::Click(target)),
            (Event::RightClick(target), _) => self.right_click(target),
            (Event::Interrupt, _) => self.context.exit = Some(Exit::Interrupted),
            (Event::Resize { width, height }, _) => self.context.window = (width, height),
            (Event::Chose { job, choice }, Screen::Game(game)) => game.receive_choice(job, choice),
            (Event::Answered { job, answer }, Screen::Game(game)) => {
                game.receive_answer(job, answer, &mut self.context)
            }
            (Event::Match(event), Screen::Watch(watch)) => watch.receive(event, &mut self.context),
            (Event::Stored(reply), _) => self.receive_store(reply),
            (Event::Coach { job, reply }, screen) if self.coach_jobs.awaits(job) => {
                screen.handler_mut().receive_coach(reply)
            }
            (Event::Link { key, event }, _) => {
                self.with_network_game(|game, context| game.handle_link(key, event, context))
            }
            (Event::Code(code), Screen::FriendMenu(menu)) => menu.suggest(&code),
            (Event::Chose { .. } | Event::Coach { .. } | Event::Code(_) | Event::Tick, _) => {}
            (Event::Answered { .. } | Event::Match(_), _) => {}
        }
    }

    /// Says goodbye to a friend if the program is ending, and does what has come due on the screen.
    fn advance(&mut self) {
        if matches!(self.context.exit, Some(Exit::Chosen | Exit::Failed(_))) {
            self.with_network_game(GameScreen::quit);
        }
        while !self.is_paused() {
            match self.screen.handler_mut().advance(&mut self.context) {
                Transition::Stay => break,
                transition => self.navigate(transition),
            }
        }
    }

    /// Lets the clock run in the game on show, unless something hides it, and stops any other.
    fn run_clocks(&mut self) {
        let is_seen = self.help.is_none() && self.popup.is_none() && !self.is_paused();
        let hidden = self.beneath.iter_mut().map(|screen| (screen, false));
        for (screen, is_seen) in hidden.chain([(&mut self.screen, is_seen)]) {
            if let Screen::Game(game) = screen {
                game.run_clock(is_seen, &mut self.context);
            }
        }
    }

    /// Pops the column under the mouse, on a board of Pop Out. Anywhere else it means nothing.
    fn right_click(&mut self, target: Target) {
        let board = self.screen.handler_mut().board_input();
        if let (Target::Column(column), Some(board)) = (target, board)
            && board.aim_pop(column)
        {
            self.input(Input::Command(Command::Pop));
        }
    }

    /// Runs `step` on the network game, if one is open. Any transition that it asks for brings it on show.
    fn with_network_game(
        &mut self,
        step: impl FnOnce(&mut GameScreen, &mut Context) -> Transition,
    ) {
        let screens = self.beneath.iter_mut().chain([&mut self.screen]);
        let found = screens
            .enumerate()
            .find_map(|(depth, screen)| match screen {
                Screen::Game(game) if game.controller().peer().is_some() => Some((depth, game)),
                _ => None,
            });
        let Some((depth, game)) = found else { return };
        let transition = step(game, &mut self.context);
        if !matches!(transition, Transition::Stay) {
            while self.beneath.len() > depth {
                self.navigate(Transition::Back);
            }
            self.navigate(transition);
        }
    }

    /// Changes the stack of screens.
    fn navigate(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(route) => {
                let opened = Screen::open(route, &mut self.context);
                self.beneath.push(mem::replace(&mut self.screen, opened));
            }
            Transition::Replace(route) => {
                self.beneath.clear();
                self.screen = Screen::open(route, &mut self.context);
            }
            Transition::Back => {
                self.screen = self.beneath.pop().unwrap_or(Screen::Menu(Menu::default()))
            }
            Transition::CloseOthers => self.beneath.clear(),
            Transition::Help => self.help = Some(Help::new(self.screen.handler().help_section())),
        }
    }

    /// Shows the store's warning, or gives its answer to the open screens.
    fn receive_store(&mut self, reply: StoreReply) {
        self.context.receive_store(&reply);
        match reply {
            StoreReply::Warning(text) | StoreReply::CannotSave(text) => {
                self.warnings.add(text, self.now())
            }
            StoreReply::Exported(text) => self.context.notice = Some(text),
            answer => {
                let screens = self.beneath.iter_mut().chain([&mut self.screen]);
                screens.for_each(|screen| screen.handler_mut().receive_store(&answer));
            }
        }
    }

    /// Looks a key up, unless a text field takes it as it is.
    fn press(&mut self, key: Key) {
        let typing = self.help.is_none() && !self.is_paused() && self.screen.handler().takes_text();
        if !typing && self.answer_habit.absorbs(key, self.context.now) {
            return;
        }
        match (key, keys::command(key)) {
            (Key::Char(letter), command) if typing || command.is_none() => {
                self.input(Input::Char(letter))
            }
            (Key::Char(letter), Some(command)) if command.yields_to_word() && self.is_in_word() => {
                self.input(Input::Char(letter))
            }
            (Key::Enter, _) if self.ignores_enter() => {}
            (_, Some(command)) => self.input(Input::Command(command)),
            (_, None) if self.help.is_some() => self.help = None,
            (_, None) if self.popup.is_some() => self.popup = None,
            (_, None) => self.context.refuse(keys::STRAY),
        }
    }

    /// Whether a word is being typed for a column. Its letters must not count as asking for help.
    fn is_in_word(&mut self) -> bool {
        let (board, now) = (self.screen.handler_mut().board_input(), self.context.now);
        board.is_some_and(|board| board.is_in_word(now))
    }

    /// Whether an Enter now is only the habitual end of a typed column.
    fn ignores_enter(&mut self) -> bool {
        let (board, now) = (self.screen.handler_mut().board_input(), self.context.now);
        board.is_some_and(|board| board.ignores_enter(now))
    }

    /// Handles what works everywhere, and passes the rest on.
    fn input(&mut self, input: Input) {
        if !matches!(input, Input::Hover(_)) {
            self.context.notice = None;
            if let Some(board) = self.screen.handler_mut().board_input() {
                board.land();
            }
            self.warnings.dismiss(self.context.now);
        }
        match (input, self.help) {
            (Input::Command(Command::Quit), _) => self.context.exit = Some(Exit::Chosen),
            _ if self.is_paused() => {}
            (input, Some(help)) => self.help = help.handle(&input, self.context.window),
            (Input::Command(Command::Help), None) => self.navigate(Transition::Help),
            (input, None) => self.input_to_screen(input),
        }
    }

    /// Gives an input to the open pop-up, or opens one or the analysis board, or gives it to the screen.
    fn input_to_screen(&mut self, input: Input) {
        let screen = self.screen.handler();
        if let Some(open) = self.popup.take() {
            self.popup = open.handle(&input, &mut self.context);
        } else if input == Input::Command(Command::Moves)
            && let Some(export) = screen.export()
        {
            self.popup = Some(Popup::MoveString(MoveString(export)));
        } else if input == Input::Command(Command::FullText) && screen.has_coach_text() {
            self.popup = Some(Popup::FullText(FullText::default()));
        } else if input == Input::Command(Command::Analyse)
            && let Some(game) = screen.analysable()
        {
            let given = screen.export().map_or(0, |it| it.given).min(game.ply());
            self.navigate(Transition::Push(Route::analysis_of(Export { game, given })));
        } else {
            let transition = self.screen.handler_mut().handle(input, &mut self.context);
            self.navigate(transition);
        }
    }
}

/// The screen that `start` opens in place of the menu, if any.
fn first_route(start: Start, context: &mut Context) -> Option<Route> {
    Some(match start {
        Start::Menu => return None,
        Start::Game => Route::NewSeries(context.choices.take_setup()),
        Start::Resume => Route::Series(context.resume_latest()?),
        Start::Lessons(lesson) => lesson.map_or(Route::Lessons, Route::Lesson),
        Start::Puzzles(run) => Route::Puzzles(run),
        Start::Watch(settings) => Route::Watch(settings),
        Start::Mistakes => Route::Mistakes,
        Start::Analysis(options, game) => Route::Analysis(options, game.map(Into::into)),
        Start::Friend(endpoint, terms, saved) => {
            Route::Series(context.connect(endpoint, terms, saved.map(|it| *it))?)
        }
    })
}
