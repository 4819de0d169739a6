//! The settings screen.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::screens::settings::SettingsScreen as Setting;
use crate::app::{App, Choices};
use crate::rules::Disc;
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, dialog, key_hints, list};

/// The width inside the box.
const WIDTH: u16 = 36;

/// Draws the settings, and a line on the selected one.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, selected: Setting) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let inside = dialog::draw_box(painter, area, "Settings", (width, 7));
    let heights = [Constraint::Length(4), Constraint::Fill(1)];
    let [top, foot] = Layout::vertical(heights).areas(inside);
    let entry = |setting| entry(setting, app.choices());
    list::draw_items(painter, top, Setting::ALL, selected, entry);

    let about = Phrase::notice(app).unwrap_or_else(|| describe(painter, selected));
    let about = Flow::default().then_blank().then(Flow::new([about], width));
    about.draw_centred(painter, foot);
}

/// The words of one line.
fn entry(setting: Setting, choices: &Choices) -> Entry {
    let switch = |on| if on { "on" } else { "off" };
    let value = match setting {
        Setting::Theme => choices.theme.name(),
        Setting::Animation => switch(choices.animation),
        Setting::Mouse => switch(choices.mouse),
        Setting::Characters if choices.ascii => "ASCII",
        Setting::Characters => "automatic",
    };
    Entry {
        label: format!("{setting:?}"),
        value: Some(value.to_owned()),
    }
}

/// What the selected line does; for the theme, its two discs.
fn describe(painter: &Painter, setting: Setting) -> Phrase {
    let [red, yellow] = [Disc::Red, Disc::Yellow].map(|disc| painter.chip(disc, false));
    match setting {
        Setting::Theme => Phrase::spans(vec![red, " Red   ".into(), yellow, " Yellow".into()]),
        Setting::Animation => Phrase::plain("Whether discs are seen to fall."),
        Setting::Mouse => Phrase::plain("Turn it off to select text with the mouse."),
        Setting::Characters => Phrase::plain("Choose ASCII if the board looks too wide or broken."),
    }
}
