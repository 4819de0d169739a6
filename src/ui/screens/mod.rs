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

use super::context::Context;
use super::launch::Start;
use super::screen::{Route, Screen};
use crate::learn::lesson::LessonRun;
use crate::learn::repertoire::Trainer;
pub use analysis::AnalysisScreen;
pub use exercise::ExerciseScreen;
pub use game::GameScreen;
pub use menu::Menu;
pub use progress::ProgressScreen;
pub use review::ReviewScreen;

/// The screen that `route` names.
pub fn open(route: Route, context: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Options => Box::new(options::OptionsScreen::new()),
        Route::Classic => Box::new(classic::ClassicScreen::new()),
        Route::Friend(role) => Box::new(friend::FriendScreen::open(role, context)),
        Route::NewSeries(setup) => Box::new(GameScreen::new_series(setup, context)),
        Route::Series(controller) => Box::new(GameScreen::open(*controller, context)),
        Route::SecondTry(setup) => {
            Box::new(GameScreen::new_series(setup, context).for_second_try())
        }
        Route::Review(review, cast) => Box::new(ReviewScreen::new(*review, cast)),
        Route::Line(line) => Box::new(line::LineScreen::new(*line)),
        Route::Lessons => Box::new(lessons::LessonList::open(context)),
        Route::Course(course, first) => Box::new(ExerciseScreen::open(course, first, context)),
        Route::PuzzleChoice => Box::new(puzzles::PuzzleChoice::new()),
        Route::Mistakes => Box::new(puzzles::MistakesScreen::default()),
        Route::Analysis(options, start) => Box::new(AnalysisScreen::open(options, start, context)),
        Route::Watch(settings) => Box::new(watch::WatchScreen::open(*settings, context)),
        Route::Progress => Box::new(ProgressScreen::open(context)),
    }
}

/// The screen that the command line asked for, or the menu if that cannot be opened.
pub fn first(start: Start, context: &mut Context) -> Box<dyn Screen> {
    let controller = match start {
        Start::Menu => None,
        Start::Game => {
            return Box::new(
                GameScreen::new_series(context.choices.take_setup(), context).for_shell(),
            );
        }
        Start::Resume => context.resume_latest(),
        Start::Friend(endpoint, terms, saved) => {
            context.connect(endpoint, terms, saved.map(|it| *it))
        }
        Start::Lessons(lesson) => {
            return open(
                lesson.map_or(Route::Lessons, |it| {
                    Route::course(LessonRun::new(it, &context.learner))
                }),
                context,
            );
        }
        Start::Repertoire => return open(Route::course(Trainer::new(&context.learner)), context),
        Start::Puzzles(run) => return open(Route::Course(run, None), context),
        Start::Watch(settings) => return open(Route::Watch(settings), context),
        Start::Mistakes => return open(Route::Mistakes, context),
        Start::Analysis(options, game) => {
            return open(Route::Analysis(options, game.map(Into::into)), context);
        }
    };
    match controller {
        Some(controller) => Box::new(GameScreen::open(*controller, context).for_shell()),
        None => Box::new(Menu::open(context)),
    }
}
