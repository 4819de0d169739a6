//! The screens of a game: the board as large as it fits, and the words round it.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use super::board::{Board, Scene};
use super::phrase::Flow;
use super::{Painter, Phrase, key_hints, panel, status};
use crate::app::{App, Table};
use crate::session::Turn;

/// The characters between the board and the panel.
const GUTTER: u16 = 4;

/// Draws the game, with a side panel unless that would cost the board any size.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, table: &Table) {
    let scene = scene(app, table);
    let alone = Board::fit(
        painter,
        scene.clone(),
        (area.width, area.height - chrome(area)),
    );
    let room = (
        area.width.saturating_sub(panel::WIDTH + GUTTER),
        area.height - 1,
    );
    match Board::whole(painter, scene, room) {
        Some(board) if area.height > panel::HEIGHT && board.is_as_large_as(&alone) => {
            draw_with_panel(painter, area, app, table, &board);
        }
        _ => draw_alone(painter, area, app, table, &alone),
    }
}

/// What the board shows of this table.
fn scene<'a>(app: &App, table: &'a Table) -> Scene<'a> {
    let session = table.session();
    let fallen = table.fallen(app.now());
    let in_hand = session.turn() == Turn::Human && fallen.is_none();
    let mut scene = Scene::still(session.game());
    scene.hand = in_hand.then(|| (table.cursor(), session.game().turn()));
    scene.watched = table.watched();
    scene.classic = table.is_classic();
    scene.fallen = fallen;
    if fallen.is_some() {
        scene.marked.clear();
    }
    scene
}

/// The lines that the score, the status and the keys take when there is no panel.
const fn chrome(area: Rect) -> u16 {
    match area.height {
        ..8 => 1,
        8..12 => 3,
        // A narrow window needs a second status line, and a low one has small cells to pay for it.
        12..24 if area.width < 70 => 4,
        _ => 3,
    }
}

/// Draws the board and the panel side by side, over one status line.
fn draw_with_panel(painter: &mut Painter, area: Rect, app: &App, table: &Table, board: &Board) {
    let height = board.height().max(panel::HEIGHT);
    let [body, foot] = Layout::vertical([height, 1]).flex(Flex::Center).areas(area);
    let layout = Layout::horizontal([board.width(), panel::WIDTH]);
    let [left, right] = layout.flex(Flex::Center).spacing(GUTTER).areas(body);
    board.draw(painter, left);
    let y = right.y + (right.height - panel::HEIGHT).min(board.hand_height());
    panel::draw(
        painter,
        Rect {
            y,
            height: right.bottom() - y,
            ..right
        },
        app,
        table,
    );
    if let Some(news) = status::notice(app).or_else(|| status::news(table)) {
        let under_board = Rect {
            x: left.x,
            width: left.width,
            ..foot
        };
        let fits = news.width() <= under_board.width;
        news.draw_centred(painter, if fits { under_board } else { foot });
    }
}

/// Draws the board between a line of scores and the status, with the keys at the bottom.
fn draw_alone(painter: &mut Painter, area: Rect, app: &App, table: &Table, board: &Board) {
    let roomy = chrome(area) > 1;
    let area = if roomy {
        key_hints::draw_footer(painter, area, app)
    } else {
        area
    };
    let score_lines = u16::from(roomy);
    let status_lines = (area.height - score_lines)
        .saturating_sub(board.height())
        .clamp(1, 2);
    let heights = [score_lines, board.height(), status_lines].map(Constraint::Length);
    let [top, middle, foot] = Layout::vertical(heights).flex(Flex::Center).areas(area);
    Flow::new(panel::scores(painter, table, 0), top.width).draw_centred(painter, top);
    board.draw(painter, middle);
    status_lines_for(painter, foot, app, table).draw_centred(painter, foot);
}

/// As much of the status as fits in `area`; what the player must see now goes last.
fn status_lines_for(painter: &Painter, area: Rect, app: &App, table: &Table) -> Flow {
    let notice = status::notice(app);
    let headline = status::headline(painter, app, table);
    let (request, buttons) = status::request(painter, app, table);
    let urgent = !buttons.is_empty() || !table.typed().is_empty();
    let over = matches!(table.session().turn(), Turn::Over(_));
    // Each part with its rank: the lowest is the first to be left out.
    let mut parts: Vec<(u8, Vec<Phrase>)> = vec![
        (
            if notice.is_some() { 6 } else { 2 },
            Vec::from_iter(notice.or_else(|| status::news(table))),
        ),
        (if over { 5 } else { 3 }, Vec::from_iter(headline)),
        (if urgent { 4 } else { 0 }, Vec::from_iter(request)),
        (if over { 1 } else { 3 }, buttons),
    ];
    loop {
        let flow = Flow::new(parts.iter().flat_map(|part| part.1.clone()), area.width);
        match (0..parts.len()).min_by_key(|&index| parts[index].0) {
            Some(least) if flow.height() > area.height && parts.len() > 1 => {
                _ = parts.remove(least)
            }
            _ => return flow,
        }
    }
}
