//! The settings screen.

use ratatui::layout::{Constraint, Layout, Rect};

use super::list::{self, Entry};
use super::phrase::Flow;
use super::{Painter, Phrase, dialog, key_hints, status};
use crate::app::{App, Choices, Look};
use crate::rules::Disc;

/// The width inside the box.
const WIDTH: u16 = 36;

/// Draws the three settings, and a line on the marked one.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, marked: Look) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let inside = dialog::draw_box(painter, area, "Settings", (width, 6));
    let heights = [Constraint::Length(3), Constraint::Fill(1)];
    let [top, foot] = Layout::vertical(heights).areas(inside);
    let entry = |look| entry(look, app.choices());
    list::draw_items(painter, top, Look::ALL, marked, entry);

    let about = status::notice(app).unwrap_or_else(|| describe(painter, marked));
    let about = Flow::default().then_blank().then(Flow::new([about], width));
    about.draw_centred(painter, foot);
}

/// The words of one line.
fn entry(look: Look, choices: &Choices) -> Entry {
    let switch = |on| if on { "on" } else { "off" };
    let value = match look {
        Look::Theme => choices.theme.name(),
        Look::Animation => switch(choices.animation),
        Look::Mouse => switch(choices.mouse),
    };
    Entry {
        label: format!("{look:?}"),
        value: Some(value.to_owned()),
    }
}

/// What the marked line does; for the theme, its two discs.
fn describe(painter: &Painter, look: Look) -> Phrase {
    let [red, yellow] = [Disc::Red, Disc::Yellow].map(|disc| painter.chip(disc, false));
    match look {
        Look::Theme => Phrase::spans(vec![red, " Red   ".into(), yellow, " Yellow".into()]),
        Look::Animation => Phrase::plain("Whether discs are seen to fall."),
        Look::Mouse => Phrase::plain("Turn it off to select text with the mouse."),
    }
}
