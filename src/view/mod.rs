//! Draws an `App`. Nothing here changes state, reads a clock or touches a file.

mod board;
mod canvas;
mod classic_menu;
mod coaching;
mod dialog;
mod help;
mod key_hints;
mod list;
mod menu;
mod painter;
mod palette;
mod panel;
mod phrase;
mod puzzles;
mod review;
mod screenware;
mod stage;
mod status;
mod table;

use ratatui::Frame;

use crate::app::{App, Screen};
use painter::Painter;
pub use painter::Targets;
use palette::Palette;
use phrase::Phrase;
pub use screenware::{Colours, Screenware};

/// Draws one frame, and says what the mouse can point at in it.
pub fn draw(app: &App, screenware: Screenware, frame: &mut Frame) -> Targets {
    let area = frame.area();
    let palette = Palette::new(app.choices().theme, screenware.colours);
    let mut painter = Painter::new(frame.buffer_mut(), palette, screenware.unicode);
    if area.width < App::MIN_WINDOW.0 || area.height < App::MIN_WINDOW.1 {
        Phrase::plain("Window too small").draw_centred(&mut painter, area);
        return painter.finish();
    }
    match (app.help(), app.screen()) {
        (Some(open), _) => help::draw(&mut painter, area, app, open),
        (_, Screen::Menu(state)) => menu::draw(&mut painter, area, app, state),
        (_, Screen::ClassicMenu(state)) => classic_menu::draw(&mut painter, area, app, state),
        (_, Screen::Puzzles(state)) => puzzles::draw(&mut painter, area, app, state),
        (_, Screen::Review(state)) => review::draw(&mut painter, area, app, state),
        (_, Screen::WhoGoesFirst(state)) => dialog::who_goes_first(&mut painter, area, app, state),
        (
            _,
            Screen::Playing(state) | Screen::GameOver(state, _) | Screen::ReplayPrompt(state, _),
        ) => {
            table::draw(&mut painter, area, app, state);
        }
    }
    painter.finish()
}

#[cfg(test)]
mod tests;
