//! All drawing goes through `Painter`, which clips, falls back to ASCII, and records what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::theme::Palette;
use super::widgets::{Ink, Phrase};
use super::{Capabilities, Choices, Colours, Sprite, Target};
use crate::rules::Disc;
use crate::store::record::Settings;

/// What a frame holds besides its characters.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    /// What a click in each area means.
    pub(super) targets: Vec<(Rect, Target)>,
    /// What the terminal is to show in real pixels, each over the characters of its area.
    pub pictures: Vec<(Rect, Sprite)>,
}

impl Drawn {
    /// What the mouse points at; of two things in one place, the one drawn later. A column gives way to a button.
    pub fn target_at(&self, x: u16, y: u16) -> Option<Target> {
        let at = Position { x, y };
        let hits = self.targets.iter().filter(|(area, _)| area.contains(at));
        let hit = hits.max_by_key(|(_, target)| !matches!(target, Target::Column(_)));
        hit.map(|&(_, target)| target)
    }
}

/// The frame that is being drawn.
pub struct Painter<'a> {
    buffer: &'a mut Buffer,
    /// What the terminal has, less what the player has switched off.
    pub capabilities: Capabilities,
    /// `None` where no colour may be set.
    pub palette: Option<Palette>,
    /// The colours of pictures, where they are drawn.
    pub picture_palette: Option<Palette>,
    pub drawn: Drawn,
}

impl<'a> Painter<'a> {
    /// Starts on a blank buffer.
    pub fn new(buffer: &'a mut Buffer, mut capabilities: Capabilities, choices: &Choices) -> Self {
        capabilities.unicode &= !choices.settings.ascii;
        let Settings { theme, blocks, .. } = choices.settings;
        let at = |colours| Palette::new(theme, colours, capabilities.blocks);
        let palette = at(capabilities.colours);
        let has_pictures = capabilities.pictures && capabilities.unicode && !blocks;
        let picture_palette = palette.and(at(Colours::True)).filter(|_| has_pictures);
        Self {
            buffer,
            capabilities,
            palette,
            picture_palette,
            drawn: Drawn::default(),
        }
    }

    /// Ends the frame, with every character made ASCII where the locale needs it.
    pub fn finish(self) -> Drawn {
        let content = self.buffer.content.iter_mut();
        let cells = content.filter(|cell| !self.capabilities.unicode && !cell.symbol().is_ascii());
        cells.for_each(|cell| _ = cell.set_char(ascii_for(cell.symbol())));
        self.drawn
    }

    /// The whole window.
    pub const fn area(&self) -> Rect {
        self.buffer.area
    }

    /// The palette, if discs can be made of coloured blocks.
    pub fn block_palette(&self) -> Option<Palette> {
        self.palette.filter(|_| self.capabilities.unicode)
    }

    /// Writes as many of `lines` as `area` has, each from its left edge or else `centred`.
    pub fn lines(&mut self, area: Rect, lines: Vec<Phrase>, centred: bool) {
        for (line, mut row) in lines.iter().zip(area.rows()) {
            let indent = u16::from(centred) * row.width.saturating_sub(line.width()) / 2;
            (row.x, row.width) = (row.x + indent, row.width - indent);
            self.phrase(row, line);
        }
    }

    /// Writes `phrase` from the left of `row`, as far as that goes.
    pub fn phrase(&mut self, mut row: Rect, phrase: &Phrase) {
        for piece in phrase.pieces() {
            let is_hole = piece.text == "●";
            let span = match piece.ink {
                Ink::Disc(disc) | Ink::OnBoard(Some(disc), _) if is_hole => {
                    Span::raw(self.glyph(disc).to_string())
                }
                Ink::OnBoard(None, _) if is_hole && self.block_palette().is_none() => ".".into(),
                _ => Span::raw(piece.text.as_str()),
            };
            let width = row.width.min(span.width() as u16);
            let place = Rect { width, ..row };
            span.style(self.style(piece.ink))
                .render(place.intersection(self.buffer.area), self.buffer);
            let target = piece.target.map(|target| (place, target));
            self.drawn.targets.extend(target);
            (row.x, row.width) = (place.right(), row.width - place.width);
        }
    }

    /// Writes `text` with its first character at `x`, `y`.
    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) {
        let span = Span::styled(text, style);
        let area = Rect::new(x, y, span.width() as u16, 1).intersection(self.buffer.area);
        span.render(area, self.buffer);
    }

    /// Puts one narrow character `at` a place, if that is on the screen.
    pub fn character(&mut self, at: Position, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Gives all of `area` a style, and keeps its characters.
    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// The style of `ink`. Each reads on a light and on a dark background, and with no colour at all.
    pub fn style(&self, ink: Ink) -> Style {
        let (plain, reversed) = (Style::new(), Style::new().reversed());
        let pair = |text: Color, ground: Color| Style::new().fg(text).bg(ground);
        match (ink, self.palette) {
            (Ink::Plain, _) => plain,
            (Ink::Dim, _) => plain.dim(),
            (Ink::Selected, Some(palette)) => pair(palette.light, palette.selection).bold(),
            (Ink::Banner(Disc::Red), Some(palette)) => {
                pair(palette.light, palette.red_banner).bold()
            }
            (Ink::Banner(Disc::Yellow), Some(palette)) => pair(palette.hole, palette.yellow),
            (Ink::Letter, Some(palette)) => pair(palette.hole, palette.coach),
            (Ink::Disc(disc), Some(palette)) => plain.fg(palette.ink(disc)),
            (Ink::OnBoard(None, _), Some(palette)) => pair(palette.hole, palette.frame),
            (Ink::OnBoard(Some(it), true), Some(palette)) => pair(palette.disc(it), palette.frame),
            (Ink::OnBoard(Some(it), _), Some(palette)) => pair(palette.dim(it), palette.frame),
            (Ink::OnBoard(_, true), None) => plain.bold(),
            (Ink::OnBoard(_, false), None) => plain.dim(),
            // Among the 16 colours, bold green is too pale for a light background.
            (Ink::Good, Some(palette)) if palette.is_coarse => plain.fg(palette.good),
            (Ink::Good, Some(palette)) => plain.fg(palette.good).bold(),
            (Ink::Bad, Some(palette)) => plain.fg(palette.bad).bold(),
            (Ink::Selected | Ink::Banner(_) | Ink::Letter | Ink::Alarm, _) => reversed.bold(),
            (Ink::Bold | Ink::Good | Ink::Bad | Ink::Disc(_), _) => plain.bold(),
        }
    }

    /// The one character that stands for a disc.
    pub fn glyph(&self, disc: Disc) -> char {
        match (disc, self.block_palette()) {
            (_, Some(palette)) if palette.is_diamond(disc) => '◆',
            (_, Some(_)) => '●',
            (Disc::Red, None) => 'R',
            (Disc::Yellow, None) => 'Y',
        }
    }
}

/// The nearest ASCII character to one that the screens use.
fn ascii_for(symbol: &str) -> char {
    match symbol {
        "←" | "◀" => '<',
        "→" | "▶" => '>',
        "↑" | "▲" => '^',
        "↓" | "▼" => 'v',
        "─" | "–" => '-',
        "│" => '|',
        "█" => '#',
        "▓" | "✓" => '+',
        "▒" => '=',
        "•" => '*',
        "·" | "░" | "▄" => '.',
        _ => '?',
    }
}
