//! Drives an `App` in tests, with a clock of its own and the engine called in line.

use std::time::Duration;

use crate::app::screens::Screen;
use crate::app::screens::game::{GameScreen, Phase};
use crate::app::{App, Effect, Event, Key, Launch, Start, Task};
use crate::coach::Coach;
use crate::coach::lesson::LessonProgress;
use crate::coach::puzzle::{Day, PuzzleProgress, PuzzleRun};
use crate::engine::{Cancel, Engine, Level};
use crate::notation;
use crate::rules::Shape;
use crate::session::{First, Player, Setup};
use crate::store::record::Settings;
use crate::store::request::StoreRequest;

pub struct Driver {
    pub app: App,
    pub now: Duration,
    /// Tasks that have not been carried out.
    pub tasks: Vec<Task>,
    /// What was offered to the clipboard.
    pub copied: Vec<String>,
    /// What the store was asked, kept apart from those.
    pub requests: Vec<StoreRequest>,
}

pub fn launch(opponent: Player, shape: Shape) -> Launch {
    Launch {
        setup: Setup::new(opponent, shape, 1),
        start: Start::Game,
        confirm: false,
        settings: Settings::default(),
        saved: None,
        progress: PuzzleProgress::default(),
        lessons: LessonProgress::default(),
        warnings: Vec::new(),
        clock: 0,
        day: Day(0),
    }
}

impl Driver {
    pub fn new(launch: Launch) -> Self {
        let mut driver = Self {
            app: App::new(launch),
            now: Duration::ZERO,
            tasks: Vec::new(),
            copied: Vec::new(),
            requests: Vec::new(),
        };
        driver.resize(80, 24);
        driver
    }

    pub fn menu() -> Self {
        let mut launch = launch(Player::Computer(Level::Medium), Shape::STANDARD);
        launch.start = Start::Menu;
        Self::new(launch)
    }

    pub fn puzzles(day: Day) -> Self {
        let mut launch = launch(Player::Computer(Level::Medium), Shape::STANDARD);
        (launch.start, launch.day) = (
            Start::Puzzles(Box::new(PuzzleRun::new(day, &launch.progress))),
            day,
        );
        Self::new(launch)
    }

    pub fn two_players(shape: Shape) -> Self {
        Self::new(launch(Player::Person, shape))
    }

    pub fn against(level: Level) -> Self {
        let mut launch = launch(Player::Computer(level), Shape::STANDARD);
        launch.setup.first = Some(First::You);
        Self::new(launch)
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        for effect in self.app.update(event, self.now) {
            match effect {
                Effect::Run(Task::Store(request)) => self.requests.push(request),
                Effect::Run(task) => self.tasks.push(task),
                Effect::Copy(text) => self.copied.push(text),
            }
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize { width, height })
    }

    /// Presses a key for each character; arrows, `\n`, `⎋`, `⌫`, `⌦`, `⇱` and `⇲` name special keys.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(Event::Key(match key {
                '←' => Key::Left,
                '→' => Key::Right,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '⎋' => Key::Esc,
                '⌦' => Key::Other,
                '⌫' => Key::Backspace,
                letter => Key::Char(letter),
            }));
        }
        self
    }

    /// Moves to the menu's entry with this label. In `Learn/Puzzles`, it opens `Learn` on the way.
    pub fn select(&mut self, path: &str) -> &mut Self {
        if let Some((page, rest)) = path.split_once('/') {
            return self.choose(page).select(rest);
        }
        for _ in 0..20 {
            if matches!(self.app.screen(), Screen::Menu(it) if it.selected().label() == path) {
                return self;
            }
            self.keys("↓");
        }
        panic!("the menu has no {path}");
    }

    /// Selects an entry of the menu, and presses Enter.
    pub fn choose(&mut self, path: &str) -> &mut Self {
        self.select(path).keys("\n")
    }

    /// The menu, after Enter on this entry.
    pub fn chosen(path: &str) -> Self {
        let mut driver = Self::menu();
        driver.choose(path);
        driver
    }

    pub fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.send(Event::Tick)
    }

    /// Answers every search that was asked for, cancelled or not.
    pub fn answer(&mut self) -> &mut Self {
        let is_search = |task: &mut Task| matches!(task, Task::Search { .. });
        for task in self.tasks.extract_if(.., is_search).collect::<Vec<_>>() {
            if let Task::Search { job, request } = task {
                let choice = Engine::new().choose(&request.game, request.opponent, &Cancel::new());
                let choice = choice.unwrap();
                self.send(Event::Chose { job, choice });
            }
        }
        self
    }

    /// Answers every question that was put to the coach, cancelled or not, and those that follow.
    pub fn coach(&mut self) -> &mut Self {
        let is_request = |task: &Task| matches!(task, Task::Coach { .. });
        while let Some(index) = self.tasks.iter().position(is_request) {
            if let Task::Coach { job, request } = self.tasks.remove(index) {
                let tell = |reply| _ = self.send(Event::Coach { job, reply });
                Coach::default().answer(&request, &Cancel::new(), tell);
            }
        }
        self
    }

    /// Runs until the app waits for the player, which it must soon do.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..200 {
            let Some(wake) = self.answer().app.wake_at() else {
                return self;
            };
            self.now = self.now.max(wake);
            self.send(Event::Tick);
        }
        panic!("the app never went idle");
    }

    /// The game screen, once it has a game on show.
    pub fn game(&self) -> Option<&GameScreen> {
        match (self.app.screen(), self.phase()?) {
            (_, Phase::Waiting | Phase::WhoGoesFirst(_)) => None,
            (Screen::Game(game), _) => Some(game),
            _ => None,
        }
    }

    pub fn phase(&self) -> Option<Phase> {
        match self.app.screen() {
            Screen::Game(game) => Some(game.phase()),
            _ => None,
        }
    }

    pub fn moves(&self) -> String {
        notation::format(self.game().unwrap().session().game())
    }

    pub fn notice(&self) -> &str {
        self.app.notice().unwrap_or_default()
    }

    pub fn has_quit(&self) -> bool {
        self.app.exit().is_some()
    }
}
