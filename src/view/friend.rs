//! Playing a friend: the form, the waiting screen, and the link's state at the table.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::list::{self, Entry};
use super::phrase::Flow;
use super::{Painter, Phrase, dialog, key_hints, status};
use crate::app::{App, Field, FriendMenu, Table};
use crate::net::protocol::Role;
use crate::session::remote::{Remote, Status};

/// The width inside the form's box.
const FORM_WIDTH: u16 = 48;
/// The width inside the waiting screen's box, which holds the usual command on one line.
const WAITING_WIDTH: u16 = 64;
/// The lines kept for the fields, and the least for the words under them, so that nothing jumps.
const FORM_HEIGHTS: (u16, u16) = (4, 2);
/// The characters of a text field's line that are not its text: the pointer, the label and the caret.
const FIELD_CHROME: u16 = 13;

/// Draws the form, with a word on the marked line or the reason for a refusal.
pub fn draw_form(painter: &mut Painter, area: Rect, app: &App, menu: &FriendMenu) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, FORM_WIDTH);
    let about = status::notice(app).unwrap_or_else(|| Phrase::plain(describe(app, menu)));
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
            let room = usize::from(width.saturating_sub(FIELD_CHROME));
            let hidden = text.chars().count().saturating_sub(room);
            let shown: String = text.chars().skip(hidden).collect();
            let caret = if field == menu.selected() { "_" } else { "" };
            let label = format!("{:9}{shown}{caret}", format!("{field:?}"));
            Entry { label, value: None }
        }
        (Field::Reach, _) if menu.is_wide() => choice("Open to", "the network"),
        (Field::Reach, _) => choice("Open to", "this machine"),
        _ if menu.role() == Role::Host => choice("You will", "host"),
        _ => choice("You will", "join"),
    }
}

/// A sentence or two on the marked line.
fn describe(app: &App, menu: &FriendMenu) -> String {
    let fixed = match (menu.selected(), menu.role()) {
        (Field::Role, Role::Host) => {
            return format!("Wait for a friend, to play on {}.", app.choices().shape());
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

/// Draws the wait before the first game: for a host, with the command that its guest must run.
pub fn draw_waiting(painter: &mut Painter, area: Rect, app: &App) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WAITING_WIDTH);
    let phrases = app.friend().map(waiting_words).unwrap_or_default();
    let paragraphs = (phrases.into_iter().chain(status::notice(app)))
        .map(|phrase| Flow::new([phrase], width))
        .collect::<Vec<_>>();
    let spaced_height: u16 = paragraphs.iter().map(|flow| flow.height() + 1).sum();
    let join = |above: Flow, below| match spaced_height < area.height {
        true => above.then_blank().then(below),
        false => above.then(below),
    };
    let flow = paragraphs.into_iter().reduce(join).unwrap_or_default();
    let inside = dialog::draw_box(
        painter,
        area,
        "Waiting for your friend",
        (width, flow.height()),
    );
    flow.draw(painter, inside);
}

/// The paragraphs of the waiting screen.
fn waiting_words(remote: &Remote) -> Vec<Phrase> {
    let (endpoint, shape) = (remote.endpoint(), remote.session().game().shape());
    let Some(command) = remote.invitation() else {
        return vec![Phrase::plain(match endpoint.role {
            Role::Host => format!("Opening {}...", endpoint.address),
            Role::Guest => format!("Calling {}...", endpoint.address),
        })];
    };
    vec![
        Phrase::plain(match remote.is_resumed() {
            true => "To resume the game, your friend runs:".to_owned(),
            false => format!("To play on {shape}, your friend runs:"),
        }),
        Phrase::styled(command, Style::new().bold()),
        Phrase::plain(match endpoint.address.is_loopback() {
            true => {
                "Only this machine, or an SSH tunnel to it, can join. The menu, or --listen 0.0.0.0, lets others in."
            }
            false => "Other machines can join. The link is not encrypted.",
        }),
    ]
}

/// The series that `table` shows, if it is one against a friend.
fn at<'a>(app: &'a App, table: &Table) -> Option<&'a Remote> {
    app.friend().filter(|_| table.session().is_remote())
}

/// The link's state in a word.
pub fn link_word(app: &App) -> &'static str {
    match app.friend().map(Remote::status) {
        Some(Status::Connected) => "online",
        _ => "offline",
    }
}

/// What is wrong with the link, for as long as it is.
pub fn trouble(app: &App, table: &Table) -> Option<Phrase> {
    let status = at(app, table)?.status();
    (*status != Status::Connected).then(|| Phrase::styled(status.sentence(), Style::new().bold()))
}

/// The words that stand in for a question while it is for the friend to act.
pub fn wait(app: &App, table: &Table) -> Option<Phrase> {
    let idle = at(app, table)?.need().is_none();
    trouble(app, table).or_else(|| idle.then(|| Phrase::plain("Waiting for your friend")))
}
