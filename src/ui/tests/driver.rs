//! Drives an `App` in tests, with a clock of its own and the engine called in line.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::coach::Coach;
use crate::engine::{Cancel, Engine, Level};
use crate::learn::{Day, Learner, PuzzleRun};
use crate::notation;
use crate::rules::{Column, Shape};
use crate::session::{First, Player, Session, Setup};
use crate::store::{Settings, StoreRequest};
use crate::ui::board::Scene;
use crate::ui::choices::Choices;
use crate::ui::screens::GameScreen;
use crate::ui::widgets::Room;
use crate::ui::{
    App, Blocks, Capabilities, Colours, Drawn, Effect, Event, Key, Launch, Screen, Start, Task,
    View,
};

pub const COLOUR: Capabilities = Capabilities {
    colours: Colours::Indexed,
    unicode: true,
    blocks: Blocks::Eighths,
    aspect: 2.0,
    pictures: false,
};

pub const BARE: Capabilities = Capabilities {
    colours: Colours::None,
    unicode: false,
    ..COLOUR
};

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
        learner: Learner::default(),
        warnings: Vec::new(),
        clock: 0,
    }
}

/// The choices of a first run.
pub fn choices() -> Choices {
    Driver::menu().app.choices().clone()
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
        launch.learner.today = day;
        launch.start = Start::Puzzles(Box::new(PuzzleRun::new(&launch.learner)));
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
            if self.selected() == path {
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
        let is_search = |task: &mut Task| matches!(task, Task::Search(..));
        for task in self.tasks.extract_if(.., is_search).collect::<Vec<_>>() {
            if let Task::Search(job, request) = task {
                let choice = Engine::new().choose(&request.game, request.opponent, &Cancel::new());
                let choice = choice.unwrap();
                self.send(Event::Chose(job, choice));
            }
        }
        self
    }

    /// Answers every question that was put to the coach, cancelled or not, and those that follow.
    pub fn coach(&mut self) -> &mut Self {
        let is_request = |task: &Task| matches!(task, Task::Coach(..));
        while let Some(index) = self.tasks.iter().position(is_request) {
            if let Task::Coach(job, request) = self.tasks.remove(index) {
                let tell = |reply| _ = self.send(Event::Coach(job, reply));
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

    /// Whether the screen on show is of this kind.
    pub fn shows<S: Screen>(&self) -> bool {
        self.app.on_show::<S>().is_some()
    }

    /// One frame in a window of this size.
    pub fn render(
        &mut self,
        capabilities: Capabilities,
        (width, height): (u16, u16),
    ) -> (Buffer, Drawn) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let drawn = self
            .resize(width, height)
            .app
            .draw(capabilities, &mut buffer);
        (buffer, drawn)
    }

    /// All of the panel, with no line broken.
    pub fn words(&self) -> String {
        let lines = self.app.view().panel.set(
            Room {
                width: 2000,
                height: 200,
                has_blocks: false,
            },
            false,
        );
        let line = |line: &crate::ui::widgets::Phrase| {
            String::from_iter(line.pieces().iter().map(|it| it.text.as_str()))
                .trim_end()
                .to_owned()
        };
        Vec::from_iter(lines.iter().map(line)).join("\n")
    }

    /// The label of the selected entry of a form.
    pub fn selected(&self) -> String {
        self.words()
            .lines()
            .find_map(|line| line.strip_prefix("▶ ")?.split("  ").next())
            .unwrap_or_default()
            .to_owned()
    }

    pub fn scene(&self) -> Scene {
        self.app.view().scene.unwrap()
    }

    /// The moves of the position on the board.
    pub fn shown(&self) -> String {
        notation::format(&self.scene().game)
    }

    /// The column under the held disc.
    pub fn cursor(&self) -> Column {
        self.scene().cursor.unwrap().0
    }

    /// The step that the game on show is at; empty on another screen.
    pub fn phase(&self) -> String {
        self.app
            .on_show::<GameScreen>()
            .map(phase_name)
            .unwrap_or_default()
    }

    /// Whether a game is on show, and has begun.
    pub fn has_game(&self) -> bool {
        !["", "Waiting", "WhoGoesFirst"].contains(&self.phase().as_str())
    }

    pub fn session(&self) -> &Session {
        assert!(self.has_game(), "{}", self.words());
        self.app
            .on_show::<GameScreen>()
            .unwrap()
            .controller
            .session()
    }

    pub fn moves(&self) -> String {
        notation::format(self.session().game())
    }

    pub fn notice(&self) -> &str {
        self.app.context.notice.as_deref().unwrap_or_default()
    }

    pub fn has_quit(&self) -> bool {
        self.app.exit().is_some()
    }
}

impl App {
    /// What the screen on show holds.
    pub(super) fn view(&self) -> View<'_> {
        self.screen.view(&self.context)
    }
}

/// The name of the step of the series that is on show.
fn phase_name(screen: &GameScreen) -> String {
    let phase = format!("{:?}", screen.phase);
    phase
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect()
}
