//! The side panel, and the line of scores that stands in for it in a narrow window.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};

use super::phrase::Flow;
use super::{Painter, Phrase, friend, key_hints, status};
use crate::app::{App, Table};
use crate::session::Mode;

/// The characters across the panel.
pub const WIDTH: u16 = 26;
/// The lines that the panel needs for all that it holds.
pub const HEIGHT: u16 = 19;
/// The lines kept for the headline and a question, so that nothing below them jumps.
const REQUEST_HEIGHT: u16 = 6;

/// Draws the game's settings, the score, what is asked now, and the keys.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, table: &Table) {
    let line = |phrase: Option<Phrase>| Flow::new(phrase, area.width);
    let top = heading(painter, app, table, area.width);
    let (request, buttons) = status::request(painter, app, table);
    let middle = line(status::headline(painter, app, table))
        .then_blank()
        .then(line(request))
        .then(Flow::new(buttons, area.width));

    let heights = [top.height(), REQUEST_HEIGHT.max(middle.height())].map(Constraint::Length);
    let layout = Layout::vertical([heights[0], heights[1], Constraint::Fill(1)]);
    let [above, between, below] = layout.areas(area);
    top.draw(painter, above);
    middle.draw(painter, between);
    key_hints::draw_list(painter, below, app);
}

/// The title, the settings and the score, with a blank line under them.
fn heading(painter: &Painter, app: &App, table: &Table, width: u16) -> Flow {
    let title = match table.is_retry() {
        true => "SECOND TRY",
        false => "CONNECT FOUR",
    };
    let title = Phrase::styled(title, Style::new().bold());
    Flow::stack([title, Phrase::plain(settings(app, table))], width)
        .then_blank()
        .then(Flow::stack(scores(painter, table, 12), width))
        .then_blank()
}

/// Each side's disc, name and wins, and then the ties, with the names padded to `pad`.
pub fn scores(painter: &Painter, table: &Table, pad: usize) -> Vec<Phrase> {
    let session = table.session();
    let score = session.score();
    let row = |chip, name: &str, count: u32| {
        Phrase::spans(vec![
            chip,
            format!(" {name:pad$} ").into(),
            count.to_string().bold(),
        ])
    };
    let sides = session.seats().into_iter().zip(score.players);
    let mut rows: Vec<Phrase> = sides
        .map(|(disc, (name, wins))| row(painter.chip(disc, session.is_classic()), name, wins))
        .collect();
    rows.push(row(
        if pad > 0 { "   " } else { "" }.into(),
        "Ties",
        score.ties,
    ));
    rows
}

/// The board and the opponent, in a few words.
fn settings(app: &App, table: &Table) -> String {
    let setup = table.session().setup();
    let shape = setup.start.shape();
    match setup.mode {
        Mode::TwoPlayers => format!("{shape}, two players"),
        Mode::Computer(level) => format!("{shape}, {level}"),
        Mode::Classic(seed) => format!("classic, seed {seed}"),
        Mode::Remote => format!("{shape}, friend {}", friend::link_word(app)),
    }
}
