//! The review screen: the board beside a chart and a list of moves, and the coach's words.

mod chart;
mod words;

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;

use super::board::{Board, Scene};
use super::list::{self, Entry};
use super::{Painter, Phrase, key_hints};
use crate::app::{App, Reviewing};
use crate::coach::Note;
use crate::rules::{Disc, Game};

/// The least and the most characters across the side panel.
const PANEL_WIDTH: (u16, u16) = (16, 34);
/// The characters between the board and the panel.
const GUTTER: u16 = 1;
/// From this size up, the words go in the panel. In less, they go under the board.
const ROOMY: (u16, u16) = (70, 22);
/// The lines for the words in the panel, and under the board.
const WORDS_HEIGHT: (u16, u16) = (9, 3);

/// Draws the review. The panel is left out where it would not leave the board a few columns.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, state: &Reviewing) {
    let area = key_hints::draw_footer(painter, area, app);
    let roomy = area.width >= ROOMY.0 && area.height + 1 >= ROOMY.1;
    let beneath = if roomy {
        0
    } else {
        WORDS_HEIGHT.1.min(area.height / 2)
    };
    let [body, foot] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(beneath)]).areas(area);
    let least = match area.width {
        _ if roomy => PANEL_WIDTH.1 + GUTTER,
        ..34 => 0,
        _ => PANEL_WIDTH.0 + GUTTER,
    };
    let position = state.position();
    let board = Board::fit(
        painter,
        scene(&position, state),
        (body.width - least, body.height),
    );
    let spare = body.width.saturating_sub(board.width() + GUTTER);
    let width = if least == 0 {
        0
    } else {
        spare.min(PANEL_WIDTH.1)
    };
    let height = Constraint::Length(board.height().max(ROOMY.1));
    let layout = Layout::horizontal([board.width(), width])
        .flex(Flex::Center)
        .spacing(GUTTER);
    let [left, right] = layout.areas(body.centered_vertically(height));
    board.draw(painter, left);
    if roomy {
        draw_panel(painter, right, app, state);
    } else {
        draw_moves(painter, right, state);
        words::fitted(app, state, foot).draw_centred(painter, foot);
    }
}

/// The position on show, with the better move's cell picked out after an error.
fn scene<'a>(position: &'a Game, state: &Reviewing) -> Scene<'a> {
    let mut scene = Scene::still(position);
    if let Some(note) = state.note().filter(|_| state.punished() == 0) {
        let better = note.better.as_ref().filter(|_| note.verdict.is_error());
        match better.and_then(|better| position.grid().landing(better.column)) {
            Some(cell) => {
                scene.marked.push(cell);
                scene.watched[1] = cell.column;
            }
            None => scene.marked.extend(&note.played.cells),
        }
    }
    scene
}

/// Draws a title, the chart and the list, and then the words.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, state: &Reviewing) {
    let heights = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(WORDS_HEIGHT.0),
    ];
    let [title, moves, foot] = Layout::vertical(heights).spacing(1).areas(area);
    let inset = |area: Rect| Rect {
        x: area.x + 1,
        width: area.width.saturating_sub(1),
        ..area
    };
    Phrase::styled(words::title(state.review()), Style::new().bold()).draw(painter, inset(title));
    draw_moves(painter, moves, state);
    words::fitted(app, state, inset(foot)).draw(painter, inset(foot));
}

/// Draws the chart over the list of moves, or the list alone where there is not room for both.
fn draw_moves(painter: &mut Painter, area: Rect, state: &Reviewing) {
    let chart_height = if area.height >= 2 * chart::HEIGHT {
        chart::HEIGHT
    } else {
        0
    };
    let heights = [Constraint::Length(chart_height), Constraint::Fill(1)];
    let [above, below] = Layout::vertical(heights).areas(area);
    if !above.is_empty() {
        chart::draw(painter, above, state);
    }
    let entry = |ply| Entry {
        label: row(state, ply, area.width),
        value: None,
    };
    let entries: Vec<Entry> = (1..=state.review().game().moves().len())
        .map(entry)
        .collect();
    list::draw(painter, below, &entries, state.ply().saturating_sub(1));
}

/// One move of the list: its number, side, column and verdict, shortened in a narrow panel.
fn row(state: &Reviewing, ply: usize, width: u16) -> String {
    let (review, side) = (state.review(), Disc::after(ply - 1));
    let column = review.game().moves()[ply - 1];
    let verdict = review
        .note(ply)
        .map_or_else(|| "...".to_owned(), Note::label);
    match width {
        30.. => format!("{ply:>3}  {side:<6} {column:>2}  {verdict}"),
        _ => format!("{ply:>2} {side:.1}{column} {verdict}"),
    }
}
