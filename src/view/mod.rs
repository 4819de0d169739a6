//! Draws an `App`. Nothing here changes state, reads a clock or touches a file.

mod board;
mod bulletin;
mod canvas;
mod capabilities;
mod classic_menu;
mod coaching;
mod dialog;
mod friend;
mod help;
mod history;
mod key_hints;
mod list;
mod looks;
mod menu;
mod move_sheet;
mod painter;
mod palette;
mod panel;
mod phrase;
mod puzzles;
mod review;
mod stage;
mod stats;
mod status;
mod table;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::app::{App, Screen};
pub use capabilities::{Capabilities, Colours};
use painter::Painter;
pub use painter::Targets;
use palette::Palette;
use phrase::Phrase;

/// Draws one frame, and says what the mouse can point at in it.
pub fn draw(app: &App, capabilities: Capabilities, frame: &mut Frame) -> Targets {
    let area = frame.area();
    let palette = Palette::new(app.choices().theme, capabilities.colours);
    let mut painter = Painter::new(frame.buffer_mut(), palette, capabilities.unicode);
    if area.width < App::MIN_WINDOW.0 || area.height < App::MIN_WINDOW.1 {
        Phrase::plain("Window too small").draw_centred(&mut painter, area);
    } else if let Some(open) = app.help() {
        help::draw(&mut painter, area, app, open);
    } else {
        let area = bulletin::draw(&mut painter, area, app);
        match app.sheet() {
            Some(sheet) => move_sheet::draw(&mut painter, area, app, sheet),
            None => draw_screen(&mut painter, area, app),
        }
    }
    painter.finish()
}

/// Hands the area to the screen on show.
fn draw_screen(painter: &mut Painter, area: Rect, app: &App) {
    match app.screen() {
        Screen::Menu(state) => menu::draw(painter, area, app, state),
        Screen::ClassicMenu(state) => classic_menu::draw(painter, area, app, state),
        Screen::Puzzles(state) => puzzles::draw(painter, area, app, state),
        Screen::Review(state) => review::draw(painter, area, app, state),
        Screen::History(state) => history::draw(painter, area, app, state),
        Screen::Stats(state) => stats::draw(painter, area, app, state),
        Screen::Looks(marked) => looks::draw(painter, area, app, *marked),
        Screen::FriendMenu(state) => friend::draw_form(painter, area, app, state),
        Screen::Meeting(_) => friend::draw_waiting(painter, area, app),
        Screen::WhoGoesFirst(state) => dialog::who_goes_first(painter, area, app, state),
        Screen::Playing(state) | Screen::GameOver(state, _) | Screen::ReplayPrompt(state, _) => {
            table::draw(painter, area, app, state);
        }
    }
}

#[cfg(test)]
mod friend_tests;
#[cfg(test)]
mod tests;
