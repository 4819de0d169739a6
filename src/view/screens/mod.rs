//! Draws the screens of `app::screens`, each under the same name.

mod analysis;
mod classic_menu;
mod friend_menu;
mod game;
mod history;
mod lesson;
mod lesson_list;
mod menu;
mod mistakes;
mod progress;
mod puzzle_choice;
mod puzzles;
mod review;
mod settings;
mod stats;
mod watch;

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::screens::Screen;
use crate::view::painter::Painter;

/// Draws the current screen.
pub fn draw(painter: &mut Painter, area: Rect, app: &App) {
    match app.screen() {
        Screen::Menu(screen) => menu::draw(painter, area, app, screen),
        Screen::ClassicMenu(screen) => classic_menu::draw(painter, area, app, screen),
        Screen::FriendMenu(screen) => friend_menu::draw(painter, area, app, screen),
        Screen::Game(screen) => game::draw(painter, area, app, screen),
        Screen::Review(screen) => review::draw(painter, area, app, screen),
        Screen::Mistakes(screen) => mistakes::draw(painter, area, app, screen),
        Screen::PuzzleChoice(screen) => puzzle_choice::draw(painter, area, app, screen),
        Screen::Puzzles(screen) => puzzles::draw(painter, area, app, screen),
        Screen::Lessons(screen) => lesson_list::draw(painter, area, app, screen),
        Screen::Lesson(screen) => lesson::draw(painter, area, app, screen),
        Screen::Analysis(screen) => analysis::draw(painter, area, app, screen),
        Screen::History(screen) => history::draw(painter, area, app, screen),
        Screen::Progress(screen) => progress::draw(painter, area, app, screen),
        Screen::Stats(screen) => stats::draw(painter, area, app, screen),
        Screen::Watch(screen) => watch::draw(painter, area, app, screen),
        Screen::Settings(screen) => settings::draw(painter, area, app, *screen),
    }
}

/// All that the coach says on the current screen, as paragraphs.
pub fn coach_text(app: &App) -> Vec<String> {
    match app.screen() {
        Screen::Game(screen) => Vec::from_iter(game::coach_text(screen)),
        Screen::Review(screen) => review::coach_text(app, screen),
        Screen::Puzzles(screen) => puzzles::coach_text(app, screen.run()),
        Screen::Lesson(screen) => lesson::coach_text(app, screen),
        Screen::Analysis(screen) => analysis::coach_text(screen),
        _ => Vec::new(),
    }
}
