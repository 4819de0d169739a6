//! The classic game's greeting, and its choice of mode.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};

use crate::app::App;
use crate::app::screens::classic_menu::{ClassicMenu, ClassicMode};
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, dialog, key_hints, list};

/// The width of the text inside the box.
const WIDTH: u16 = 50;
/// The greeting and the instructions.
const GREETING: &str = "Welcome! You are O and move first; the computer is X. Line up four to win.";

/// Draws the greeting, the two modes and the seed field.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, menu: &ClassicMenu) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let greeting = Flow::new([Phrase::plain(GREETING)], width).then_blank();
    let size = (width, greeting.height() + 5);
    let inside = dialog::draw_box(painter, area, "Classic game", size);
    let [top, modes, foot] = Layout::vertical([Fill(1), Length(2), Max(3)]).areas(inside);
    greeting.draw(painter, top);

    let entry = |mode| entry(mode, menu);
    list::draw_items(painter, modes, ClassicMode::ALL, menu.mode(), entry);

    let about = Phrase::notice(app).unwrap_or_else(|| describe(menu.mode()));
    let about = Flow::default().then_blank().then(Flow::new([about], width));
    about.draw(painter, foot);
}

/// A line on the selected mode.
fn describe(mode: ClassicMode) -> Phrase {
    Phrase::plain(match mode {
        ClassicMode::Play => "The clock picks the seed.",
        ClassicMode::Test => "Type a seed. The same seed and columns give the same game.",
    })
}

/// The line for one mode; test mode's holds the seed field.
fn entry(mode: ClassicMode, menu: &ClassicMenu) -> Entry {
    let label = match (mode, menu.seed()) {
        (ClassicMode::Play, _) => "Play mode".to_owned(),
        (ClassicMode::Test, None) => "Test mode, with a seed".to_owned(),
        (ClassicMode::Test, Some(seed)) => format!("Test mode  Seed: {seed}_"),
    };
    Entry::plain(label)
}
