//! The screens, each with its state, its keys and its look, and the opening of one.

mod analysis;
mod classic;
mod exercise;
mod friend;
mod game;
mod lessons;
mod line;
mod menu;
mod options;
mod progress;
mod puzzles;
mod review;
mod watch;

use super::{Context, Route, Screen, Start};
use crate::learn::{LessonRun, Trainer};
pub use analysis::AnalysisScreen;
pub use exercise::ExerciseScreen;
pub use game::GameScreen;
use game::Origin;
pub use menu::Menu;
pub use progress::ProgressScreen;
pub use review::ReviewScreen;

/// The screen that `route` names.
pub fn open(route: Route, context: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Options => Box::new(options::OptionsScreen::new()),
        Route::Classic => Box::new(classic::ClassicScreen::default()),
        Route::Friend(role) => Box::new(friend::FriendScreen::open(role, context)),
        Route::NewSeries(setup) => Box::new(GameScreen::new_series(setup, context)),
        Route::Series(controller) => Box::new(GameScreen::open(*controller, context)),
        Route::SecondTry(setup) => {
            Box::new(GameScreen::new_series(setup, context).opened_from(Origin::SecondTry))
        }
        Route::Review(review, cast) => Box::new(ReviewScreen::new(*review, cast)),
        Route::Line(line) => Box::new(line::LineScreen::new(*line)),
        Route::Lessons => Box::new(lessons::LessonList::open(context)),
        Route::Course(course, first) => Box::new(ExerciseScreen::open(course, first, context)),
        Route::PuzzleChoice => Box::new(puzzles::PuzzleChoice::default()),
        Route::Mistakes => Box::new(puzzles::MistakesScreen::default()),
        Route::Analysis(options, start) => Box::new(AnalysisScreen::open(options, start, context)),
        Route::Watch(settings) => Box::new(watch::WatchScreen::open(*settings, context)),
        Route::Progress => Box::new(ProgressScreen::open(context)),
    }
}

/// The screen that the command line asked for, or the menu if that cannot be opened.
pub fn first(start: Start, context: &mut Context) -> Box<dyn Screen> {
    let route = match start {
        Start::Menu => None,
        Start::Game => Some(Route::NewSeries(context.choices.take_setup())),
        Start::Resume => context.resume_latest().map(Route::Series),
        Start::Friend(at, terms, saved) => {
            let controller = context.connect(at, terms, saved.map(|it| *it));
            controller.map(Route::Series)
        }
        Start::Lessons(None) => Some(Route::Lessons),
        Start::Lessons(Some(it)) => Some(Route::course(LessonRun::new(it, &context.learner))),
        Start::Repertoire => Some(Route::course(Trainer::new(&context.learner))),
        Start::Puzzles(run) => Some(Route::Course(run, None)),
        Start::Watch(settings) => Some(Route::Watch(settings)),
        Start::Mistakes => Some(Route::Mistakes),
        Start::Analysis(options, game) => Some(Route::Analysis(options, game.map(Into::into))),
    };
    let game = match route {
        Some(Route::NewSeries(setup)) => GameScreen::new_series(setup, context),
        Some(Route::Series(controller)) => GameScreen::open(*controller, context),
        Some(route) => return open(route, context),
        None => return Box::new(Menu::open(context)),
    };
    Box::new(game.opened_from(Origin::Shell))
}
