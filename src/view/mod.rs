//! Draws an `App`. Nothing here changes state, reads a clock or touches a file.

mod board;
mod painter;
mod popups;
mod screens;
mod study;
mod theme;
mod widgets;

use ratatui::Frame;

use crate::app::App;
use crate::app::popups::Popup;
use painter::Painter;
pub use painter::Targets;
use theme::Palette;
pub use theme::{Capabilities, Colours, Font};
use widgets::{Phrase, warnings};

/// Draws one frame, and says what the mouse can point at in it.
pub fn draw(app: &App, capabilities: Capabilities, font: Font, frame: &mut Frame) -> Targets {
    let area = frame.area();
    let palette = Palette::new(app.choices().theme, capabilities.colours);
    let unicode = capabilities.unicode && !app.choices().ascii;
    let mut painter = Painter::new(frame.buffer_mut(), palette, font, unicode);
    if area.width < App::MIN_WINDOW.0 || area.height < App::MIN_WINDOW.1 {
        Phrase::plain("Window too small").draw_centred(&mut painter, area);
    } else if let Some(open) = app.help() {
        popups::help::draw(&mut painter, area, app, open);
    } else {
        let area = warnings::draw(&mut painter, area, app);
        match app.popup() {
            Some(Popup::FullText(open)) => popups::full_text::draw(&mut painter, area, app, *open),
            Some(Popup::MoveString(open)) => {
                popups::move_string::draw(&mut painter, area, app, open)
            }
            None => screens::draw(&mut painter, area, app),
        }
    }
    painter.finish()
}

#[cfg(test)]
mod tests;
