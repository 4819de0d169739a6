//! The review screen: the board beside a chart and a list of moves, and the coach's words.

mod chart;
mod commentary;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use crate::app::App;
use crate::app::screens::review::ReviewScreen;
use crate::coach::Note;
use crate::rules::{Disc, Game};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Phrase, key_hints, list};

/// The least and the most characters across the side panel.
const PANEL_WIDTH: (u16, u16) = (16, 34);
/// The characters between the board and the panel.
const GUTTER: u16 = 1;
/// From this size up, the words go in the panel. In less, they go under the board.
const LARGE_WINDOW: (u16, u16) = (70, 22);
/// The lines for the words in the panel, and under the board.
const WORDS_HEIGHT: (u16, u16) = (9, 3);

/// Draws the review.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, state: &ReviewScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let is_large = area.width >= LARGE_WINDOW.0 && area.height + 1 >= LARGE_WINDOW.1;
    if is_large {
        let panel = draw_board(painter, area, state, PANEL_WIDTH.1);
        return draw_panel(painter, panel, app, state);
    }
    let beneath = Length(WORDS_HEIGHT.1.min(area.height / 2));
    let [body, foot] = Layout::vertical([Fill(1), beneath]).areas(area);
    let panel = draw_board(painter, body, state, PANEL_WIDTH.0);
    draw_moves(painter, panel, state);
    commentary::fitted(app, state, foot).draw_centred(painter, foot);
}

/// Draws the board, and returns a panel at `least` this wide; or of no width, in too narrow an `area`.
fn draw_board(painter: &mut Painter, area: Rect, state: &ReviewScreen, least: u16) -> Rect {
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
    let area = area.centered_vertically(Length(board.height().max(LARGE_WINDOW.1)));
    let layout = Layout::horizontal([board.width(), width]).flex(Flex::Center);
    let [left, right] = layout.spacing(GUTTER).areas(area);
    board.draw(painter, left);
    right
}

/// The position on show, with the better move's cell highlighted after an error.
fn scene<'a>(position: &'a Game, state: &ReviewScreen) -> Scene<'a> {
    let mut scene = Scene::still(position);
    if let Some(note) = state.note().filter(|_| state.punished() == 0) {
        let better = note.better.as_ref().filter(|_| note.verdict.is_error());
        match better.and_then(|better| position.grid().landing(better.column)) {
            Some(cell) => {
                scene.highlighted.push(cell);
                scene.watched[1] = cell.column;
            }
            None => scene.highlighted.extend(&note.played.cells),
        }
    }
    scene
}

/// Draws a title, the chart and the list, and then the words.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, state: &ReviewScreen) {
    let heights = [Length(1), Fill(1), Length(WORDS_HEIGHT.0)];
    let [title, moves, foot] = Layout::vertical(heights).spacing(1).areas(area);
    let inset = |area: Rect| Rect {
        x: area.x + 1,
        width: area.width.saturating_sub(1),
        ..area
    };
    Phrase::bold(commentary::title(state.review())).draw(painter, inset(title));
    draw_moves(painter, moves, state);
    commentary::fitted(app, state, inset(foot)).draw(painter, inset(foot));
}

/// Draws the chart over the list of moves, or the list alone where there is not room for both.
fn draw_moves(painter: &mut Painter, area: Rect, state: &ReviewScreen) {
    let chart_height = if area.height >= 2 * chart::HEIGHT {
        chart::HEIGHT
    } else {
        0
    };
    let heights = [Length(chart_height), Fill(1)];
    let [above, below] = Layout::vertical(heights).areas(area);
    if !above.is_empty() {
        chart::draw(painter, above, state);
    }
    let count = state.review().game().moves().len();
    let entry = |index| Some(Entry::plain(row(state, index + 1, area.width)));
    list::draw(painter, below, count, entry, state.ply().saturating_sub(1));
}

/// One move of the list: its number, side, column and verdict, shortened in a narrow panel.
fn row(state: &ReviewScreen, ply: usize, width: u16) -> String {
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
