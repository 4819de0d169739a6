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

/// Draws the review.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, state: &Reviewing) {
    let area = key_hints::draw_footer(painter, area, app);
    let roomy = area.width >= ROOMY.0 && area.height + 1 >= ROOMY.1;
    if roomy {
        let panel = draw_board(painter, area, state, PANEL_WIDTH.1);
        return draw_panel(painter, panel, app, state);
    }
    let beneath = Constraint::Length(WORDS_HEIGHT.1.min(area.height / 2));
    let [body, foot] = Layout::vertical([Constraint::Fill(1), beneath]).areas(area);
    let panel = draw_board(painter, body, state, PANEL_WIDTH.0);
    draw_moves(painter, panel, state);
    words::fitted(app, state, foot).draw_centred(painter, foot);
}

/// Draws the board, and returns a panel at `least` this wide; or of no width, in too narrow an `area`.
fn draw_board(painter: &mut Painter, area: Rect, state: &Reviewing, least: u16) -> Rect {
    let has_panel = area.width >= 2 * (least + GUTTER);
    let room = area.width - if has_panel { least + GUTTER } else { 0 };
    let position = state.position();
    let board = Board::fit(painter, scene(&position, state), (room, area.height));
    let spare = area.width.saturating_sub(board.width() + GUTTER);
    let width = if has_panel {
        spare.min(PANEL_WIDTH.1)
    } else {
        0
    };
    let area = area.centered_vertically(Constraint::Length(board.height().max(ROOMY.1)));
    let layout = Layout::horizontal([board.width(), width]).flex(Flex::Center);
    let [left, right] = layout.spacing(GUTTER).areas(area);
    board.draw(painter, left);
    right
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
        ..22 if verdict.len() > 8 => format!("{ply:>2} {side:.1}{column} {verdict:.6}."),
        _ => format!("{ply:>2} {side:.1}{column} {verdict}"),
    }
}
