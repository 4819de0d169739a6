//! The one layout: a board that stays in its place, a panel beside or under it, and a line of keys.
//!
//! Where the board goes depends on the window and the board's shape alone, never on the screen.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;

use super::board::{self, Geometry};
use super::event::Target;
use super::keys::{self, KeyRow};
use super::painter::Painter;
use super::screen::View;
use super::widgets::{Ink, Phrase, Rank};
use crate::rules::Shape;

/// The smallest window that holds a few cells and a line of text.
pub const MIN_WINDOW: (u16, u16) = (16, 6);
/// The characters to the left of the board, which hold the numbers of the rows.
const MARGIN: u16 = 4;
/// The least and the most characters across the panel.
const PANEL_WIDTH: (u16, u16) = (22, 46);
/// The lines that the panel takes if it can, however low the board is.
const PANEL_HEIGHT: u16 = 22;
/// The least lines for a panel beside the board.
const LEAST_PANEL_HEIGHT: u16 = 12;
/// The most characters across a panel that has no board.
const PAGE_WIDTH: u16 = 104;
/// The most keys on show.
const FOOTER_KEYS: usize = 6;

/// Where the parts of a screen with a board go.
struct Stage {
    geometry: Geometry,
    board: Rect,
    panel: Rect,
    /// Whether the panel is under the board.
    is_stacked: bool,
}

/// Whether a game can be played in this `window`.
pub const fn is_large_enough(window: (u16, u16)) -> bool {
    window.0 >= MIN_WINDOW.0 && window.1 >= MIN_WINDOW.1
}

/// Draws any `warnings` across the top, the `view` under them, and the keys that matter at the foot.
pub fn draw(painter: &mut Painter, warnings: &[String], view: View, rows: &[KeyRow]) {
    let window = painter.area();
    if !is_large_enough((window.width, window.height)) {
        return painter.lines(
            window,
            Phrase::plain("Window too small").wrapped(window.width),
            true,
        );
    }
    let body = above_footer(draw_warnings(painter, window, warnings));
    let (mut panel, mut area, mut is_stacked, mut choices) =
        (view.panel, page(body), false, view.choices);
    if let Some(scene) = &view.scene {
        let stage = Stage::new(painter, body, scene.game.shape());
        let row = Phrase::joined(choices.clone(), "");
        let over = Rect {
            y: stage.board.y + stage.geometry.top_lines().saturating_sub(2),
            height: 1,
            ..stage.board.outer(Margin::new(2, 0)).intersection(body)
        };
        if row.width() <= over.width {
            painter.lines(over, vec![row], true);
            choices.clear();
        }
        board::draw(painter, scene, stage.geometry, stage.board);
        (area, is_stacked) = (stage.panel, stage.is_stacked);
    }
    panel = panel.phrases(Rank::Urgent, choices);
    painter.lines(area, panel.set(painter.room(area), is_stacked), is_stacked);
    let foot = Rect::new(
        window.x,
        body.bottom(),
        window.width,
        window.bottom() - body.bottom(),
    );
    painter.lines(foot, vec![footer(rows, foot.width)], true);
}

/// The size of a panel that has no board, in this `window` and under these `warnings`.
pub fn page_size(window: (u16, u16), warnings: &[String]) -> Size {
    let height = window.1 - warning_lines(window, warnings).len() as u16;
    page(above_footer(Rect::new(0, 0, window.0, height))).as_size()
}

/// As many lines of `warnings` as leave room to play in this `window`.
fn warning_lines(window: (u16, u16), warnings: &[String]) -> Vec<Phrase> {
    let lines = warnings
        .iter()
        .flat_map(|text| Phrase::plain(text).wrapped(window.0));
    lines
        .take(window.1.saturating_sub(MIN_WINDOW.1).into())
        .collect()
}

/// `area` without the line of keys, which a very low window has no room for.
const fn above_footer(area: Rect) -> Rect {
    Rect {
        height: area.height - (area.height >= 8) as u16,
        ..area
    }
}

/// The middle of `body`, inside whatever margins it has room for.
fn page(body: Rect) -> Rect {
    let (across, down) = (
        if body.width >= 60 { 3 } else { 0 },
        u16::from(body.height >= 15),
    );
    middle(body.inner(Margin::new(across, down)), PAGE_WIDTH, u16::MAX)
}

/// The middle of `area`, at most this `width` and `height`.
fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width).div_ceil(2),
        area.y + (area.height - height).div_ceil(2),
        width,
        height,
    )
}

/// Draws the warnings, and returns the lines under them.
fn draw_warnings(painter: &mut Painter, window: Rect, warnings: &[String]) -> Rect {
    let lines = warning_lines((window.width, window.height), warnings);
    let top = Rect {
        height: lines.len() as u16,
        ..window
    };
    painter.fill(top, Style::new().reversed());
    painter.lines(top, lines, false);
    Rect {
        y: top.bottom(),
        height: window.height - top.height,
        ..window
    }
}

/// The keys that matter most and fit in `width`. It always ends with the way to the rest, and the way back.
fn footer(rows: &[KeyRow], width: u16) -> Phrase {
    let shown = || rows.iter().filter(|row| row.label.is_some());
    let find = |shortcut| shown().find(|row| row.shortcuts == [shortcut]);
    let last = Vec::from_iter(
        find(keys::HELP)
            .into_iter()
            .chain(find(keys::BACK).or(find(keys::QUIT))),
    );
    let first =
        Vec::from_iter(shown().filter(|row| !last.contains(row) && row.shortcuts != [keys::QUIT]));
    let line = |(count, gap): (usize, &str)| {
        Phrase::joined(
            first.iter().take(count).chain(&last).map(|row| hint(row)),
            gap,
        )
    };
    let forms = (0..=FOOTER_KEYS - last.len())
        .rev()
        .flat_map(|count| [(count, "   "), (count, "  ")]);
    forms
        .map(line)
        .find(|line| line.width() <= width)
        .unwrap_or_else(|| line((0, " ")))
}

/// A key and its word, which a click presses.
fn hint(row: &KeyRow) -> Phrase {
    let keys = String::from_iter(row.shortcuts.iter().map(|shortcut| shortcut[0].to_string()));
    let words = Phrase::bold(keys).then(Phrase::new(
        format!(" {}", row.label.unwrap_or_default()),
        Ink::Dim,
    ));
    row.shortcuts
        .last()
        .into_iter()
        .fold(words, |words, shortcut| {
            words.clickable(Target::Key(shortcut[0]))
        })
}

impl Stage {
    /// The panel goes beside the board, unless that would cost the board any size.
    fn new(painter: &Painter, body: Rect, shape: Shape) -> Self {
        let stacked = Self::stacked(painter, body, shape);
        let is_as_large = |it: &Self| {
            it.geometry.size() >= stacked.geometry.size()
                && (it.geometry.is_whole() || body.width >= 100)
        };
        Self::beside(painter, body, shape)
            .filter(is_as_large)
            .unwrap_or(stacked)
    }

    /// The board and the panel side by side in the middle of `body`, if there is room for both.
    fn beside(painter: &Painter, body: Rect, shape: Shape) -> Option<Self> {
        let (gutter, right) = if body.width >= 100 { (4, 3) } else { (2, 1) };
        let least = (body.width / 4).clamp(PANEL_WIDTH.0, PANEL_WIDTH.1);
        let room = body
            .width
            .checked_sub(MARGIN + gutter + right + least)
            .filter(|&it| it >= MIN_WINDOW.0 && body.height >= LEAST_PANEL_HEIGHT)?;
        let geometry = Geometry::fit(painter, shape, (room, body.height));
        let width = PANEL_WIDTH.1.min(least + room - geometry.width());
        let all = middle(
            body,
            MARGIN + geometry.width() + gutter + width + right,
            geometry.height().max(PANEL_HEIGHT),
        );
        let board = middle(
            Rect::new(all.x + MARGIN, all.y, geometry.width(), all.height),
            u16::MAX,
            geometry.height(),
        );
        let top = all.y.max(body.y + 1);
        let panel = Rect::new(
            board.right() + gutter,
            top,
            width,
            all.bottom() - top - u16::from(all.bottom() == body.bottom() && all.height > 16),
        );
        Some(Self {
            geometry,
            board,
            panel,
            is_stacked: false,
        })
    }

    /// The board at the top of `body`, and the panel in all the lines that it leaves.
    fn stacked(painter: &Painter, body: Rect, shape: Shape) -> Self {
        let text_lines = match body.height {
            ..7 => 1,
            7..11 => 2,
            11..19 => 3,
            _ => body.height / 4,
        };
        let geometry = Geometry::fit(painter, shape, (body.width, body.height - text_lines));
        let board = middle(
            Rect {
                height: geometry.height(),
                ..body
            },
            geometry.width(),
            u16::MAX,
        );
        let under = Rect {
            y: board.bottom(),
            height: body.height - board.height,
            ..body
        };
        let panel = middle(
            under,
            if body.width >= 40 {
                (body.width - 2).min(76)
            } else {
                body.width
            },
            u16::MAX,
        );
        Self {
            geometry,
            board,
            panel,
            is_stacked: true,
        }
    }
}
