//! The classic game's greeting, and its choice of mode.

use ratatui::layout::{Constraint, Layout, Rect};

use super::list::{self, Entry};
use super::phrase::Flow;
use super::{Painter, Phrase, dialog, key_hints, status};
use crate::app::{App, ClassicMenu, ClassicMode};

/// The width of the text inside the box.
const WIDTH: u16 = 50;
/// The greeting and the instructions.
const GREETING: &str = "Welcome! You are O and move first; the computer is X. Line up four to win.";

/// Draws the greeting, the two modes and the seed field.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, menu: &ClassicMenu) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let greeting = Flow::new([Phrase::plain(GREETING)], width).then_blank();
    let inside = dialog::draw_box(
        painter,
        area,
        "Classic game",
        (width, greeting.height() + 5),
    );
    let heights = [
        Constraint::Fill(1),
        Constraint::Length(2),
        Constraint::Max(3),
    ];
    let [top, modes, foot] = Layout::vertical(heights).areas(inside);
    greeting.draw(painter, top);

    let entries: Vec<Entry> = ClassicMode::ALL
        .iter()
        .map(|&mode| entry(mode, menu))
        .collect();
    let selected = ClassicMode::ALL
        .iter()
        .position(|&mode| mode == menu.mode());
    list::draw(painter, modes, &entries, selected.unwrap_or(0));

    let about = Phrase::plain(match menu.mode() {
        ClassicMode::Play => "The clock picks the seed.",
        ClassicMode::Test => "Type a seed. The same seed and columns give the same game.",
    });
    let about = Flow::new([status::notice(app).unwrap_or(about)], width);
    Flow::default().then_blank().then(about).draw(painter, foot);
}

/// The line for one mode; test mode's holds the seed field.
fn entry(mode: ClassicMode, menu: &ClassicMenu) -> Entry {
    let label = match (mode, menu.seed()) {
        (ClassicMode::Play, _) => "Play mode".to_owned(),
        (ClassicMode::Test, None) => "Test mode, with a seed".to_owned(),
        (ClassicMode::Test, Some(seed)) => format!("Test mode  Seed: {seed}_"),
    };
    Entry { label, value: None }
}
