//! Divides the window between the largest board that fits and the text round it.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use super::{Board, Scene};
use crate::app::App;
use crate::view::painter::Painter;
use crate::view::widgets::{Phrase, key_hints};

/// The characters across the side panel.
const PANEL_WIDTH: u16 = 26;
/// The most characters across it when it takes its margins too.
const LARGE_PANEL_WIDTH: u16 = 34;
/// The lines that the side panel needs.
const PANEL_HEIGHT: u16 = 19;
/// The characters between the board and the panel.
const GUTTER: u16 = 4;

/// The characters to the left of a board that is being studied, for its row numbers.
pub const MARGIN: u16 = 2;

/// The areas that the board leaves for text.
pub enum TextAreas {
    /// A side panel, which is to list the keys, and one line at the bottom.
    Beside {
        panel: Rect,
        /// The panel with the margins above it and to its right, for when the coach has much to say.
        large_panel: Rect,
        foot: Footer,
    },
    /// A line above the board, which may have no height, and one or two below. The keys are drawn.
    Stacked {
        top: Rect,
        /// The line of the cursor's disc, which is free once a game is over.
        cursor_line: Rect,
        foot: Rect,
    },
}

/// The line under a board and its panel.
pub struct Footer {
    line: Rect,
    under_board: Rect,
}

impl Footer {
    /// Centres `words` under the board, or if they are wider than that, in the window.
    pub fn draw(&self, painter: &mut Painter, words: Phrase) {
        let fits = words.width() <= self.under_board.width;
        words.draw_centred(painter, if fits { self.under_board } else { self.line });
    }
}

/// Draws the board, and leaves a side panel unless that would cost the board any size.
///
/// Without the panel, the board gives way so that the status has at least `lines`.
pub fn draw_board(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    scene: Scene,
    lines: u16,
) -> TextAreas {
    let extra = lines.saturating_sub(reserved_lines(area).saturating_sub(2).max(1));
    let room = (
        area.width,
        area.height.saturating_sub(reserved_lines(area) + extra),
    );
    let alone = Board::fit(painter, scene.clone(), room);
    let width = area.width.saturating_sub(PANEL_WIDTH + GUTTER);
    match Board::whole(painter, scene, (width, area.height - 1)) {
        Some(board) if area.height > PANEL_HEIGHT && board.is_as_large_as(&alone) => {
            beside(painter, area, &board)
        }
        _ => stacked(painter, area, app, &alone, lines),
    }
}

/// Centres `board` and a panel in `area`, right of the [`MARGIN`], draws the board, and returns the panel.
///
/// The panel has this `width` and `height` as far as there is room, and is never lower than the board.
pub fn draw_with_panel(
    painter: &mut Painter,
    area: Rect,
    board: &Board,
    (width, height): (u16, u16),
) -> Rect {
    let [_, area] =
        Layout::horizontal([Constraint::Length(MARGIN), Constraint::Fill(1)]).areas(area);
    let area = area.centered_vertically(Constraint::Length(board.height().max(height)));
    let widths = [
        board.width(),
        width.min(area.width.saturating_sub(board.width())),
    ];
    let [left, right] = Layout::horizontal(widths).flex(Flex::Center).areas(area);
    board.draw(painter, left);
    right
}

/// `area` without its first character, so that its text does not touch a board.
pub const fn inset(area: Rect) -> Rect {
    Rect {
        x: area.x + 1,
        width: area.width.saturating_sub(1),
        ..area
    }
}

/// The lines that the score, the status and the keys take when there is no panel.
const fn reserved_lines(area: Rect) -> u16 {
    match area.height {
        ..8 => 1,
        8..12 => 3,
        // A narrow window needs a second status line, and a low one has small cells, which leave room for it.
        12..24 if area.width < 70 => 4,
        _ => 3,
    }
}

/// Draws the board to the left of the panel, over one status line.
fn beside(painter: &mut Painter, area: Rect, board: &Board) -> TextAreas {
    let height = board.height().max(PANEL_HEIGHT);
    let [body, line] = Layout::vertical([height, 1]).flex(Flex::Center).areas(area);
    let layout = Layout::horizontal([board.width(), PANEL_WIDTH]);
    let [left, right] = layout.flex(Flex::Center).spacing(GUTTER).areas(body);
    board.draw(painter, left);
    let y = right.y + (right.height - PANEL_HEIGHT).min(board.cursor_height());
    let under_board = Rect::new(left.x, line.y, left.width, line.height);
    TextAreas::Beside {
        panel: Rect::new(right.x, y, right.width, right.bottom() - y),
        large_panel: Rect::new(right.x, area.y, LARGE_PANEL_WIDTH, line.y - area.y)
            .intersection(area),
        foot: Footer { line, under_board },
    }
}

/// Draws the board between a heading and the status, with the keys at the bottom.
fn stacked(painter: &mut Painter, area: Rect, app: &App, board: &Board, lines: u16) -> TextAreas {
    let is_large = reserved_lines(area) > 1;
    let area = if is_large {
        key_hints::draw_footer(painter, area, app)
    } else {
        area
    };
    let top_lines = u16::from(is_large);
    let status_lines = (area.height - top_lines)
        .saturating_sub(board.height())
        .clamp(1, lines.max(2));
    let heights = [top_lines, board.height(), status_lines].map(Constraint::Length);
    let [top, middle, foot] = Layout::vertical(heights).flex(Flex::Center).areas(area);
    board.draw(painter, middle);
    let y = middle.y + board.cursor_height() - 1;
    let cursor_line = Rect::new(middle.x, y, middle.width, 1);
    TextAreas::Stacked {
        top,
        cursor_line,
        foot,
    }
}
