//! The form that hosts a game for a friend, or joins one.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::App;
use crate::app::screens::friend_menu::{Field, FriendMenu};
use crate::net::protocol::Role;
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, dialog, key_hints, list};

/// The width inside the form's box.
const FORM_WIDTH: u16 = 48;
/// The lines kept for the fields, and the least for the words under them, so that nothing jumps.
const FORM_HEIGHTS: (u16, u16) = (4, 2);
/// The characters of a text field's line that are not its text: the pointer, the label and the caret.
const FIELD_MARGIN: u16 = 13;

/// Draws the form, with a sentence on the selected line or the reason for a refusal.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, menu: &FriendMenu) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, FORM_WIDTH);
    let about = Phrase::notice(app).unwrap_or_else(|| Phrase::plain(describe(app, menu)));
    let about = Flow::new([about], width);
    let (fields, words) = (FORM_HEIGHTS.0, FORM_HEIGHTS.1.max(about.height()));
    let gap = u16::from(area.height > fields + words + 2);
    let inside = (width, fields + gap + words);
    let inside = dialog::draw_box(painter, area, "Play a friend", inside);
    let layout = Layout::vertical([Constraint::Length(fields), Constraint::Fill(1)]);
    let [top, foot] = layout.spacing(gap).areas(inside);
    let entry = |field| entry(menu, field, width);
    list::draw_items(painter, top, menu.fields(), menu.selected(), entry);
    about.draw(painter, foot);
}

/// One line of the form. A text field shows its end, where the typing is.
fn entry(menu: &FriendMenu, field: Field, width: u16) -> Entry {
    let choice = |label: &str, value: &str| Entry {
        label: label.to_owned(),
        value: Some(value.to_owned()),
    };
    match (field, menu.text(field)) {
        (_, Some(text)) => {
            let room = usize::from(width.saturating_sub(FIELD_MARGIN));
            let hidden = text.chars().count().saturating_sub(room);
            let shown: String = text.chars().skip(hidden).collect();
            let caret = if field == menu.selected() { "_" } else { "" };
            let label = format!("{:9}{shown}{caret}", format!("{field:?}"));
            Entry::plain(label)
        }
        (Field::Reach, _) if menu.is_wide() => choice("Open to", "the network"),
        (Field::Reach, _) => choice("Open to", "this machine"),
        _ if menu.role() == Role::Host => choice("You will", "host"),
        _ => choice("You will", "join"),
    }
}

/// A sentence or two on the selected line.
fn describe(app: &App, menu: &FriendMenu) -> String {
    let fixed = match (menu.selected(), menu.role()) {
        (Field::Role, Role::Host) => {
            return format!("Wait for a friend, to play on {}.", app.choices().terms());
        }
        (Field::Role, Role::Guest) => "Call a friend who is waiting. You can paste their command.",
        (Field::Reach, _) if menu.is_wide() => {
            "Other machines can join. The link is not encrypted."
        }
        (Field::Reach, _) => "Only this machine, or an SSH tunnel to it, can join.",
        (Field::Port, _) => "0 picks a free port.",
        (Field::Address, _) => "Where your friend is waiting, as in 192.168.1.5:7644.",
        (Field::Code, Role::Host) => "Your friend needs this to get in.",
        (Field::Code, Role::Guest) => "The code on your friend's screen.",
    };
    fixed.to_owned()
}
