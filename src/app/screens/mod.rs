//! The screens, a file or a folder for each.

pub mod analysis;
pub mod classic_menu;
pub mod friend_menu;
pub mod game;
pub mod history;
pub mod lesson;
pub mod lesson_list;
pub mod menu;
pub mod mistakes;
pub mod progress;
pub mod puzzle_choice;
pub mod puzzles;
pub mod review;
pub mod settings;
pub mod stats;
pub mod watch;

use super::context::Context;
use super::navigation::{Handler, Route};
use analysis::AnalysisScreen;
use classic_menu::ClassicMenu;
use friend_menu::FriendMenu;
use game::GameScreen;
use history::HistoryScreen;
use lesson::LessonScreen;
use lesson_list::LessonList;
use menu::Menu;
use mistakes::MistakesScreen;
use progress::ProgressScreen;
use puzzle_choice::PuzzleChoice;
use puzzles::PuzzleScreen;
use review::ReviewScreen;
use settings::SettingsScreen;
use stats::StatsScreen;
use watch::WatchScreen;

/// Where the player is. A screen owns just what it needs.
#[derive(Clone, Debug)]
pub enum Screen {
    Menu(Menu),
    ClassicMenu(ClassicMenu),
    FriendMenu(FriendMenu),
    Game(Box<GameScreen>),
    Review(ReviewScreen),
    Puzzles(Box<PuzzleScreen>),
    Lessons(LessonList),
    Lesson(Box<LessonScreen>),
    PuzzleChoice(PuzzleChoice),
    Mistakes(MistakesScreen),
    Analysis(Box<AnalysisScreen>),
    History(HistoryScreen),
    Stats(StatsScreen),
    Progress(ProgressScreen),
    Settings(SettingsScreen),
    Watch(Box<WatchScreen>),
}

/// Evaluates `$body` with `$state` bound to whichever screen `$screen` is.
macro_rules! on_any {
    ($screen:expr, $state:ident => $body:expr, $boxed:expr) => {
        match $screen {
            Screen::Menu($state) => $body,
            Screen::ClassicMenu($state) => $body,
            Screen::FriendMenu($state) => $body,
            Screen::Game($state) => $boxed,
            Screen::Review($state) => $body,
            Screen::Puzzles($state) => $boxed,
            Screen::Lessons($state) => $body,
            Screen::Lesson($state) => $boxed,
            Screen::PuzzleChoice($state) => $body,
            Screen::Mistakes($state) => $body,
            Screen::Analysis($state) => $boxed,
            Screen::History($state) => $body,
            Screen::Stats($state) => $body,
            Screen::Progress($state) => $body,
            Screen::Settings($state) => $body,
            Screen::Watch($state) => $boxed,
        }
    };
}

impl Screen {
    /// The screen that `route` names.
    pub(super) fn open(route: Route, context: &mut Context) -> Self {
        let game = |screen| Self::Game(Box::new(screen));
        match route {
            Route::ClassicMenu => Self::ClassicMenu(ClassicMenu::default()),
            Route::FriendMenu => Self::FriendMenu(FriendMenu::open(context)),
            Route::NewSeries(setup) => game(GameScreen::new_series(setup, context)),
            Route::Series(controller) => game(GameScreen::open(*controller, context)),
            Route::Retry(setup) => game(GameScreen::retry(setup, context)),
            Route::Review {
                review,
                level,
                side,
            } => Self::Review(ReviewScreen::new(review, level, side)),
            Route::Lessons => Self::Lessons(LessonList::default()),
            Route::Lesson(lesson) => Self::Lesson(Box::new(LessonScreen::open(lesson, context))),
            Route::Puzzles(run) => Self::Puzzles(Box::new(PuzzleScreen::open(*run, context))),
            Route::Mistakes => Self::Mistakes(MistakesScreen::default()),
            Route::PuzzleChoice => Self::PuzzleChoice(PuzzleChoice::default()),
            Route::Analysis(options, start) => {
                Self::Analysis(Box::new(AnalysisScreen::open(options, start, context)))
            }
            Route::Watch(settings) => Self::Watch(Box::new(WatchScreen::open(*settings, context))),
            Route::History => Self::History(HistoryScreen::open(context)),
            Route::Progress => Self::Progress(ProgressScreen::default()),
            Route::Stats => Self::Stats(StatsScreen::open(context)),
            Route::Settings => Self::Settings(SettingsScreen::default()),
        }
    }

    /// The screen, to be asked.
    pub(super) fn handler(&self) -> &dyn Handler {
        on_any!(self, state => state, &**state)
    }

    /// The screen, to be changed.
    pub(super) fn handler_mut(&mut self) -> &mut dyn Handler {
        on_any!(self, state => state, &mut **state)
    }
}
