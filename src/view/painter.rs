//! All drawing goes through `Painter`, which clips, falls back to ASCII, and records what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::theme::{Font, Palette};
use crate::app::Target;
use crate::rules::Disc;

/// The clickable areas of a frame.
#[derive(Clone, Debug, Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    /// What the mouse points at; of two things in one place, the one drawn later.
    pub fn at(&self, x: u16, y: u16) -> Option<Target> {
        let mut latest_first = self.0.iter().rev();
        let hit = latest_first.find(|(area, _)| area.contains(Position { x, y }));
        hit.map(|&(_, target)| target)
    }
}

/// The frame that is being drawn.
pub struct Painter<'a> {
    buffer: &'a mut Buffer,
    /// `None` where no colour may be set.
    pub palette: Option<Palette>,
    pub font: Font,
    unicode: bool,
    targets: Targets,
}

impl<'a> Painter<'a> {
    /// Starts on a blank buffer.
    pub fn new(
        buffer: &'a mut Buffer,
        palette: Option<Palette>,
        font: Font,
        unicode: bool,
    ) -> Self {
        Self {
            buffer,
            palette,
            font,
            unicode,
            targets: Targets::default(),
        }
    }

    /// Ends the frame, with every character made ASCII where the locale needs it.
    pub fn finish(self) -> Targets {
        if !self.unicode {
            for cell in &mut self.buffer.content {
                if !cell.symbol().is_ascii() {
                    cell.set_char(ascii_for(cell.symbol()));
                }
            }
        }
        self.targets
    }

    /// The palette, if pictures can be made of coloured blocks.
    pub fn pixels(&self) -> Option<Palette> {
        self.palette.filter(|_| self.unicode)
    }

    /// Draws a widget in as much of `area` as is on the screen.
    pub fn widget(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Writes `line` with its first character at `x`, `y`.
    pub fn text<'t>(&mut self, x: u16, y: u16, line: impl Into<Line<'t>>) {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1);
        self.widget(line, area);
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

    /// Records that a click in `area` means `target`.
    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.0.push((area, target));
    }

    /// A style from the palette, or `otherwise` where there is no colour.
    pub fn style(&self, coloured: impl Fn(&Palette) -> Style, otherwise: Style) -> Style {
        self.palette.as_ref().map_or(otherwise, coloured)
    }

    /// The style of the selected entry or button. It sets both colours, to read on any background.
    pub fn selected(&self) -> Style {
        let coloured = |palette: &Palette| Style::new().fg(palette.frame_text).bg(palette.frame);
        self.style(coloured, Style::new().reversed()).bold()
    }

    /// The style of a headline that belongs to one side.
    pub fn banner(&self, disc: Disc) -> Style {
        let coloured = |palette: &Palette| Style::new().fg(palette.hole).bg(palette.disc(disc));
        self.style(coloured, Style::new().reversed().bold())
    }

    /// The one character that stands for a disc; `classic` asks for `O` and `X`.
    pub fn glyph(&self, disc: Disc, classic: bool) -> char {
        match (disc, self.pixels()) {
            (Disc::Red, _) if classic => 'O',
            (Disc::Yellow, _) if classic => 'X',
            (_, Some(palette)) if palette.is_diamond(disc) => '◆',
            (_, Some(_)) => '●',
            (Disc::Red, None) => 'R',
            (Disc::Yellow, None) => 'Y',
        }
    }

    /// A disc within text, on a dark background so that yellow shows on a light terminal.
    pub fn chip(&self, disc: Disc, classic: bool) -> Span<'static> {
        let coloured = |palette: &Palette| Style::new().fg(palette.disc(disc)).bg(palette.hole);
        let style = self.style(coloured, Style::new());
        Span::styled(format!(" {} ", self.glyph(disc, classic)), style).bold()
    }
}

/// The nearest ASCII character to one that the screens use.
fn ascii_for(symbol: &str) -> char {
    match symbol {
        "←" | "◀" => '<',
        "→" | "▶" => '>',
        "↑" | "▲" => '^',
        "↓" | "▼" => 'v',
        "─" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" => '+',
        "█" => '#',
        "▓" => '+',
        "▒" => '=',
        "·" | "░" | "▄" => '.',
        _ => '?',
    }
}
