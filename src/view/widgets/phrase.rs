//! Lays out short runs of words, and keeps each on one line where it can.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::{Answer, App, Command, Target};
use crate::rules::Disc;
use crate::util::text;
use crate::view::painter::Painter;

/// The spaces between two phrases on a line.
const GAP: u16 = 2;

/// Words that belong together, such as a fixed sentence or a button.
#[derive(Clone, Debug)]
pub struct Phrase {
    line: Line<'static>,
    target: Option<Target>,
}

impl Phrase {
    /// Words in the terminal's own colours.
    pub fn plain(words: impl Into<String>) -> Self {
        Self::styled(words, Style::new())
    }

    /// Words in bold.
    pub fn bold(words: impl Into<String>) -> Self {
        Self::styled(words, Style::new().bold())
    }

    /// Why the last input was refused, if it was.
    pub fn notice(app: &App) -> Option<Self> {
        app.notice().map(Self::bold)
    }

    /// The column number that waits for Enter, if one does.
    pub fn typed_column(number: &str) -> Option<Self> {
        let words = match number.strip_prefix('p') {
            Some(column) => format!("Pop column: {column}_"),
            None => format!("Column: {number}_"),
        };
        (!number.is_empty()).then(|| Self::bold(words))
    }

    /// Words in one style.
    pub fn styled(words: impl Into<String>, style: Style) -> Self {
        Self::spans(vec![Span::styled(words.into(), style)])
    }

    /// Words in several styles. Such a phrase is clipped rather than wrapped.
    pub fn spans(spans: Vec<Span<'static>>) -> Self {
        let line = Line::from(spans);
        Self { line, target: None }
    }

    /// A headline in the colour of `side`, or in the frame's if it belongs to neither.
    pub fn banner(painter: &Painter, words: &str, side: Option<Disc>) -> Self {
        let style = side.map_or(painter.selected(), |it| painter.banner(it));
        Self::styled(format!(" {words} "), style)
    }

    /// The two buttons of a question. Brackets show the selected one without colour too.
    pub fn buttons(painter: &Painter, selected: Answer) -> [Self; 2] {
        let both = [(Answer::Yes, Command::Yes), (Answer::No, Command::No)];
        both.map(|(answer, command)| {
            let button = if answer == selected {
                Self::styled(format!("[ {answer:?} ]"), painter.selected())
            } else {
                Self::bold(format!("  {answer:?}  "))
            };
            button.clickable(command)
        })
    }

    /// Makes a click on these words do what the key of `command` does.
    pub fn clickable(self, command: Command) -> Self {
        let target = Some(Target::Command(command));
        Self { target, ..self }
    }

    /// How many characters it takes.
    pub fn width(&self) -> u16 {
        self.line.width() as u16
    }

    /// Draws it from the left of `area`.
    pub fn draw(self, painter: &mut Painter, area: Rect) {
        let width = self.width().min(area.width);
        let area = Rect { width, ..area };
        painter.widget(self.line, area);
        if let Some(target) = self.target {
            painter.target(area, target);
        }
    }

    /// Draws it in the middle of the lines of `area` that it needs, from the top.
    pub fn draw_centred(self, painter: &mut Painter, area: Rect) {
        Flow::new([self], area.width).draw_centred(painter, area);
    }

    /// The phrase itself, or if it is wider than `width`, its lines.
    fn wrapped(self, width: u16) -> Vec<Self> {
        match self.line.spans.as_slice() {
            [span] if self.width() > width => {
                let lines = text::wrap(&span.content, width.into()).into_iter();
                lines.map(|line| Self::styled(line, span.style)).collect()
            }
            _ => vec![self],
        }
    }
}

/// Phrases set in lines of a given width.
#[derive(Clone, Debug, Default)]
pub struct Flow(Vec<Vec<Phrase>>);

impl Flow {
    /// Fills each line with as many whole phrases as fit.
    pub fn new(phrases: impl IntoIterator<Item = Phrase>, width: u16) -> Self {
        let mut lines: Vec<Vec<Phrase>> = Vec::new();
        for phrase in phrases.into_iter().flat_map(|phrase| phrase.wrapped(width)) {
            match lines.last_mut() {
                Some(line) if line_width(line) + GAP + phrase.width() <= width => line.push(phrase),
                _ => lines.push(vec![phrase]),
            }
        }
        Self(lines)
    }

    /// Starts each phrase on a line of its own.
    pub fn stack(phrases: impl IntoIterator<Item = Phrase>, width: u16) -> Self {
        let lines = phrases.into_iter().map(|phrase| Self::new([phrase], width));
        lines.fold(Self::default(), Self::then)
    }

    /// Adds `more` on lines of its own.
    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Adds an empty line.
    pub fn then_blank(self) -> Self {
        self.then(Self(vec![Vec::new()]))
    }

    /// How many lines it takes.
    pub fn height(&self) -> u16 {
        self.0.len() as u16
    }

    /// Draws as many lines as `area` has, each from its left edge.
    pub fn draw(self, painter: &mut Painter, area: Rect) {
        self.draw_with(painter, area, |_| 0);
    }

    /// Draws as many lines as `area` has, each in its middle.
    pub fn draw_centred(self, painter: &mut Painter, area: Rect) {
        self.draw_with(painter, area, |spare| spare / 2);
    }

    /// Draws each line, indented by a share of the width that it leaves spare.
    fn draw_with(self, painter: &mut Painter, area: Rect, indent: fn(u16) -> u16) {
        for (line, row) in self.0.into_iter().zip(area.rows()) {
            let mut x = row.x + indent(row.width.saturating_sub(line_width(&line)));
            for phrase in line {
                let width = phrase.width();
                phrase.draw(painter, Rect::new(x, row.y, width, 1).intersection(row));
                x = x.saturating_add(width + GAP);
            }
        }
    }
}

/// The width of phrases set side by side.
fn line_width(line: &[Phrase]) -> u16 {
    let padded: u16 = line.iter().map(|phrase| phrase.width() + GAP).sum();
    padded.saturating_sub(GAP)
}
