//! The one layout: a board that stays in its place, a panel beside or under it, and a line of keys.
//!
//! Where the board goes depends on the window and the board's shape alone, never on the screen.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;

use super::board::{self, Geometry};
use super::keys::{self, KeyRow};
use super::widgets::{Phrase, Rank, Room};
use super::{Painter, Target, View};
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
        let words = Phrase::plain("Window too small").wrapped(window.width);
        return painter.lines(window, words, true);
    }
    let warnings = warning_lines((window.width, window.height), warnings);
    let (top, rest) = split(window, warnings.len() as u16);
    painter.fill(top, Style::new().reversed());
    painter.lines(top, warnings, false);
    let (body, foot) = split_footer(rest);
    let (mut area, mut is_stacked, mut choices) = (page(body), false, view.choices);
    if let Some(scene) = &view.scene {
        let stage = Stage::new(painter, body, scene.game.shape());
        let row = Phrase::joined(choices.clone(), "");
        let over = Rect {
            y: stage.board.y + stage.geometry.top_lines.saturating_sub(2),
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
    let panel = view.panel.phrases(Rank::Urgent, choices);
    let room = Room {
        width: area.width,
        height: area.height,
        has_blocks: painter.capabilities.unicode,
    };
    painter.lines(area, panel.set(room, is_stacked), is_stacked);
    painter.lines(foot, vec![footer(rows, foot.width)], true);
}

/// The size of a panel that has no board, in this `window` and under these `warnings`.
pub fn page_size(window: (u16, u16), warnings: &[String]) -> Size {
    let height = window.1 - warning_lines(window, warnings).len() as u16;
    page(split_footer(Rect::new(0, 0, window.0, height)).0).as_size()
}

/// As many lines of `warnings` as leave room to play in this `window`.
fn warning_lines(window: (u16, u16), warnings: &[String]) -> Vec<Phrase> {
    let wrapped = |text| Phrase::plain(text).wrapped(window.0);
    let spare = usize::from(window.1.saturating_sub(MIN_WINDOW.1));
    warnings.iter().flat_map(wrapped).take(spare).collect()
}

/// `area` without the line of keys, and that line, which a very low window has no room for.
const fn split_footer(area: Rect) -> (Rect, Rect) {
    split(area, area.height - (area.height >= 8) as u16)
}

/// The middle of `body`, inside whatever margins it has room for.
fn page(body: Rect) -> Rect {
    let across = if body.width >= 60 { 3 } else { 0 };
    let down = u16::from(body.height >= 15);
    middle(body.inner(Margin::new(across, down)), PAGE_WIDTH, u16::MAX)
}

/// The middle of `area`, at most this `width` and `height`.
fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let x = area.x + (area.width - width).div_ceil(2);
    let y = area.y + (area.height - height).div_ceil(2);
    Rect::new(x, y, width, height)
}

/// The first lines of `area`, up to this `height`, and the rest of it.
const fn split(area: Rect, height: u16) -> (Rect, Rect) {
    let rest = Rect::new(area.x, area.y + height, area.width, area.height - height);
    (Rect { height, ..area }, rest)
}

/// The keys that matter most and fit in `width`. It always ends with the way to the rest, and the way back.
fn footer(rows: &[KeyRow], width: u16) -> Phrase {
    let shown = || rows.iter().filter(|row| row.label.is_some());
    let find = |shortcut| shown().find(|row| row.shortcuts == [shortcut]);
    let help = find(keys::HELP).into_iter();
    let last = Vec::from_iter(help.chain(find(keys::BACK).or(find(keys::QUIT))));
    let is_new = |row: &&KeyRow| last.iter().all(|it| it.label != row.label);
    let others = shown().filter(|row| row.shortcuts != [keys::QUIT]);
    let first = Vec::from_iter(others.filter(is_new));
    let line = |(count, gap): (usize, &str)| {
        let hints = first.iter().take(count).chain(&last).map(|row| hint(row));
        Phrase::joined(hints, gap)
    };
    let forms = (0..=FOOTER_KEYS - last.len())
        .rev()
        .flat_map(|count| [(count, "   "), (count, "  ")]);
    let fitting = forms.map(line).find(|line| line.width() <= width);
    fitting.unwrap_or_else(|| line((0, " ")))
}

/// A key and its word, which a click presses.
fn hint(row: &KeyRow) -> Phrase {
    let shortcuts = row.shortcuts.iter();
    let keys = String::from_iter(shortcuts.map(|shortcut| shortcut.keys[0].to_string()));
    let label = Phrase::dim(format!(" {}", row.label.unwrap_or_default()));
    let words = Phrase::bold(keys).then(label);
    match row.shortcuts.last() {
        Some(shortcut) => words.clickable(Target::Key(shortcut.keys[0])),
        None => words,
    }
}

impl Stage {
    /// The panel goes beside the board, unless that would cost the board any size.
    fn new(painter: &Painter, body: Rect, shape: Shape) -> Self {
        let stacked = Self::stacked(painter, body, shape);
        let is_as_large = |it: &Self| {
            it.geometry.size() >= stacked.geometry.size()
                && (it.geometry.is_whole || body.width >= 100)
        };
        let beside = Self::beside(painter, body, shape);
        beside.filter(is_as_large).unwrap_or(stacked)
    }

    /// The board and the panel side by side in the middle of `body`, if there is room for both.
    fn beside(painter: &Painter, body: Rect, shape: Shape) -> Option<Self> {
        let (gutter, right) = if body.width >= 100 { (4, 3) } else { (2, 1) };
        let least = (body.width / 4).clamp(PANEL_WIDTH.0, PANEL_WIDTH.1);
        let spare = body.width.checked_sub(MARGIN + gutter + right + least);
        let room = spare.filter(|&it| it >= MIN_WINDOW.0 && body.height >= LEAST_PANEL_HEIGHT)?;
        let geometry = Geometry::fit(painter, shape, (room, body.height));
        let width = PANEL_WIDTH.1.min(least + room - geometry.width());
        let total = MARGIN + geometry.width() + gutter + width + right;
        let all = middle(body, total, geometry.height().max(PANEL_HEIGHT));
        let strip = Rect::new(all.x + MARGIN, all.y, geometry.width(), all.height);
        let board = middle(strip, u16::MAX, geometry.height());
        let top = all.y.max(body.y + 1);
        let height =
            all.bottom() - top - u16::from(all.bottom() == body.bottom() && all.height > 16);
        let panel = Rect::new(board.right() + gutter, top, width, height);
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
        let (top, under) = split(body, geometry.height());
        let board = middle(top, geometry.width(), u16::MAX);
        let margins = if body.width >= 40 { 2 } else { 0 };
        let panel = middle(under, (body.width - margins).min(76), u16::MAX);
        Self {
            geometry,
            board,
            panel,
            is_stacked: true,
        }
    }
}
