//! `Phrase`: words on one line, each piece with its ink and with what a click on it means.

use crate::rules::Disc;
use crate::ui::event::Target;
use crate::util::text;

/// The first of the private characters that stand for the coach's letters in a text.
const FIRST_LETTER: u32 = 0xe000;
/// How many such letters there are.
const LETTERS: u32 = 26;

/// How words look. The painter finds the colours, or does without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Bold,
    Dim,
    Selected,
    /// On a ground of this side's colour.
    Banner(Disc),
    /// In this side's colour. A lone `●` becomes whatever stands for its disc.
    Disc(Disc),
    /// On the frame's colour: a hole with any disc, and whether that is bright.
    OnBoard(Option<Disc>, bool),
    /// As the coach's letters on the board.
    Letter,
    Good,
    Bad,
    Alarm,
}

/// Words in one ink.
#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub ink: Ink,
    pub target: Option<Target>,
}

/// Words that belong on one line.
#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<Piece>);

/// What stands in a text for the coach's letter with this `index`, where 0 is `A`.
pub fn letter(index: usize) -> char {
    char::from_u32(FIRST_LETTER + index as u32 % LETTERS).unwrap_or('?')
}

/// The letter that `stand_in` stands for, if it is one.
fn letter_of(stand_in: char) -> Option<char> {
    let index = u32::from(stand_in).checked_sub(FIRST_LETTER)?;
    (index < LETTERS).then(|| char::from(b'A' + index as u8))
}

impl Phrase {
    /// Words in one `ink`.
    pub fn new(words: impl Into<String>, ink: Ink) -> Self {
        Self(vec![Piece {
            text: words.into(),
            ink,
            target: None,
        }])
    }

    /// Words in the terminal's own colours.
    pub fn plain(words: impl Into<String>) -> Self {
        Self::new(words, Ink::Plain)
    }

    /// Words in bold.
    pub fn bold(words: impl Into<String>) -> Self {
        Self::new(words, Ink::Bold)
    }

    /// Words that matter less.
    pub fn dim(words: impl Into<String>) -> Self {
        Self::new(words, Ink::Dim)
    }

    /// One disc.
    pub fn disc(disc: Disc) -> Self {
        Self::new("●", Ink::Disc(disc))
    }

    /// A headline in the colour of `side`, or in the frame's if it belongs to neither.
    pub fn banner(words: &str, side: Option<Disc>) -> Self {
        let ink = side.map_or(Ink::Selected, Ink::Banner);
        Self::new(format!(" {words} "), ink)
    }

    /// Plain words in which each [`letter`] looks as it does on the board.
    pub fn lettered(words: &str) -> Self {
        let piece = |words: &str| match words.chars().next_back().and_then(letter_of) {
            Some(letter) => Self::plain(words.trim_end_matches(|it| letter_of(it).is_some()))
                .then(Self::new(letter, Ink::Letter)),
            None => Self::plain(words),
        };
        let parts = words.split_inclusive(|it| letter_of(it).is_some());
        Self::joined(parts.map(piece), "")
    }

    /// All of `phrases`, with a `gap` between each two.
    pub fn joined(phrases: impl IntoIterator<Item = Self>, gap: &str) -> Self {
        let join = |all: Self, next| all.then(Self::plain(gap)).then(next);
        phrases.into_iter().reduce(join).unwrap_or_default()
    }

    /// These words, and then `more`.
    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// These words at the left of a line of this `width`, and `right` at its right.
    pub fn spread(self, right: Self, width: u16) -> Self {
        let spare = width.saturating_sub(self.width() + right.width());
        let gap = spare.max(u16::from(right.width() > 0));
        self.then(Self::plain(" ".repeat(gap.into()))).then(right)
    }

    /// These words, with spaces after them up to `width`.
    pub fn padded(self, width: u16) -> Self {
        self.spread(Self::default(), width)
    }

    /// These words, all in one `ink` but for any discs.
    pub fn inked(mut self, ink: Ink) -> Self {
        let is_words = |piece: &&mut Piece| !matches!(piece.ink, Ink::Disc(_));
        for piece in self.0.iter_mut().filter(is_words) {
            piece.ink = ink;
        }
        self
    }

    /// Makes a click on these words mean `target`, where it means nothing else already.
    pub fn clickable(mut self, target: Target) -> Self {
        for piece in self.0.iter_mut() {
            piece.target = piece.target.or(Some(target));
        }
        self
    }

    /// Its pieces, from left to right.
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// How many characters it takes.
    pub fn width(&self) -> u16 {
        let widths = self.0.iter().map(|piece| text::display_width(&piece.text));
        widths.sum::<usize>().min(u16::MAX.into()) as u16
    }

    /// Itself, or if it is in one ink and wider than `width`, its lines.
    pub fn wrapped(self, width: u16) -> Vec<Self> {
        match &self.0[..] {
            [piece] if self.width() > width => {
                let line = |text| Self(vec![Piece { text, ..*piece }]);
                Vec::from_iter(text::wrap(&piece.text, width.into()).into_iter().map(line))
            }
            _ => vec![self],
        }
    }

    /// The lines of `left`, and beside them from this `indent` on, those of `right`.
    pub fn side_by_side(left: Vec<Self>, indent: u16, right: Vec<Self>) -> Vec<Self> {
        let line = |lines: &[Self], index: usize| lines.get(index).cloned().unwrap_or_default();
        (0..left.len().max(right.len()))
            .map(|index| line(&left, index).padded(indent).then(line(&right, index)))
            .collect()
    }

    /// Adds `phrases` to `lines`, with as many whole ones on each line of `width` as fit.
    pub fn flow(lines: &mut Vec<Self>, phrases: impl IntoIterator<Item = Self>, width: u16) {
        for phrase in phrases {
            let fits = |line: &Self| line.width() > 0 && line.width() + 2 + phrase.width() <= width;
            match lines.pop_if(|line| fits(line)) {
                Some(line) => lines.push(Self::joined([line, phrase], "  ")),
                None => lines.extend(phrase.wrapped(width)),
            }
        }
    }
}
