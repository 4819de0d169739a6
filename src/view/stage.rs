//! Shares the window between a board, as large as it fits, and the words round it.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use super::board::{Board, Scene};
use super::{Painter, Phrase, key_hints, panel};
use crate::app::App;

/// The characters between the board and the panel.
const GUTTER: u16 = 4;

/// The room that a board has left for words.
pub enum Stage {
    /// A side panel, which is to list the keys, and one line at the bottom.
    Beside { panel: Rect, foot: Foot },
    /// A line above the board, which may have no height, and one or two below. The keys are drawn.
    Stacked {
        top: Rect,
        /// The line of the disc in hand, which is free once a game is over.
        hand: Rect,
        foot: Rect,
    },
}

/// The line under a board and its panel.
pub struct Foot {
    line: Rect,
    under_board: Rect,
}

impl Foot {
    /// Centres `words` under the board, or if they are wider than that, in the window.
    pub fn draw(&self, painter: &mut Painter, words: Phrase) {
        let fits = words.width() <= self.under_board.width;
        words.draw_centred(painter, if fits { self.under_board } else { self.line });
    }
}

/// Draws the board, and leaves a side panel unless that would cost the board any size.
///
/// Without the panel, the board gives way so that the status has at least `lines`.
pub fn set(painter: &mut Painter, area: Rect, app: &App, scene: Scene, lines: u16) -> Stage {
    let extra = lines.saturating_sub(chrome(area).saturating_sub(2).max(1));
    let room = (area.width, area.height.saturating_sub(chrome(area) + extra));
    let alone = Board::fit(painter, scene.clone(), room);
    let width = area.width.saturating_sub(panel::WIDTH + GUTTER);
    match Board::whole(painter, scene, (width, area.height - 1)) {
        Some(board) if area.height > panel::HEIGHT && board.is_as_large_as(&alone) => {
            beside(painter, area, &board)
        }
        _ => stacked(painter, area, app, &alone, lines),
    }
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

/// Draws the board to the left of the panel, over one status line.
fn beside(painter: &mut Painter, area: Rect, board: &Board) -> Stage {
    let height = board.height().max(panel::HEIGHT);
    let [body, line] = Layout::vertical([height, 1]).flex(Flex::Center).areas(area);
    let layout = Layout::horizontal([board.width(), panel::WIDTH]);
    let [left, right] = layout.flex(Flex::Center).spacing(GUTTER).areas(body);
    board.draw(painter, left);
    let y = right.y + (right.height - panel::HEIGHT).min(board.hand_height());
    let under_board = Rect::new(left.x, line.y, left.width, line.height);
    Stage::Beside {
        panel: Rect::new(right.x, y, right.width, right.bottom() - y),
        foot: Foot { line, under_board },
    }
}

/// Draws the board between a heading and the status, with the keys at the bottom.
fn stacked(painter: &mut Painter, area: Rect, app: &App, board: &Board, lines: u16) -> Stage {
    let roomy = chrome(area) > 1;
    let area = if roomy {
        key_hints::draw_footer(painter, area, app)
    } else {
        area
    };
    let top_lines = u16::from(roomy);
    let status_lines = (area.height - top_lines)
        .saturating_sub(board.height())
        .clamp(1, lines.max(2));
    let heights = [top_lines, board.height(), status_lines].map(Constraint::Length);
    let [top, middle, foot] = Layout::vertical(heights).flex(Flex::Center).areas(area);
    board.draw(painter, middle);
    let hand = Rect::new(
        middle.x,
        middle.y + board.hand_height() - 1,
        middle.width,
        1,
    );
    Stage::Stacked { top, hand, foot }
}
