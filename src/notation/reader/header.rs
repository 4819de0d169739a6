//! What says how to read a position: the user's options, and the comment that names a board, such as
//! `# 9x7 connect 5`, with which an exported game starts.

use super::{ReadError, line};
use crate::notation::{self, Numbering};
use crate::rules::{Game, Rules, Shape};

/// Words that may stand around the numbers without changing their meaning.
const FILLERS: [&str; 7] = ["a", "board", "game", "grid", "on", "size", "rules"];
/// The winning lengths that may be spelled out, from 2 up.
const LENGTHS: [&str; 5] = ["two", "three", "four", "five", "six"];

/// How to read a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The columns and rows that the user named. They outrank a header in the text.
    pub size: Option<(usize, usize)>,
    /// The winning length that the user named. It outranks a header too.
    pub connect: Option<usize>,
    /// The rules that the user named. They outrank a header too.
    pub rules: Option<Rules>,
    /// The board where neither the user nor a header names one.
    pub usual: Shape,
    pub numbering: Numbering,
    /// Whether each line ends in a score or a label.
    pub labelled: bool,
    /// Who moved first in a grid of `X` and `O`.
    pub started: Option<Started>,
    pub boards: Boards,
}

impl Options {
    /// For text pasted into a screen that shows the board `usual`.
    pub fn for_paste(usual: Shape) -> Self {
        Self {
            usual,
            boards: Boards::QuickSearch,
            ..Self::default()
        }
    }
}

/// The side that moved first in a grid of `X` and `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Started {
    X,
    O,
}

/// What to do with a board, which shows the discs but not their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Boards {
    /// Refuse it, since the real order is needed.
    Refuse,
    /// Search for moves that reach it, for no longer than a screen may pause.
    QuickSearch,
    /// Search for moves that reach it, for well under two seconds.
    #[default]
    Search,
}

/// What the comments so far say about the board. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    size: Option<(usize, usize)>,
    connect: Option<usize>,
    rules: Option<Rules>,
    /// How many of each game's moves were its starting position.
    pub given: Option<usize>,
}

/// A game as it is written to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub game: Game,
    /// How many of its moves were the starting position.
    pub given: usize,
}

/// Writes the comment that names the board and any given moves, and the move string below it.
impl std::fmt::Display for Export {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let heading = match self.given {
            0 => write(self.game.shape()),
            given => format!("{} given {given}", in_full(self.game.shape())),
        };
        writeln!(f, "{heading}\n{}", notation::format(&self.game))
    }
}

impl Header {
    /// This header, with any `size` and winning length that the position itself names.
    pub fn with_board(self, size: Option<(usize, usize)>, connect: Option<usize>) -> Self {
        Self {
            size: size.or(self.size),
            connect: connect.or(self.connect),
            ..self
        }
    }

    /// What holds after `line`. The size, the winning length and the rules may each have a comment of their own.
    pub fn after(self, line: &str) -> Self {
        match Self::read(line) {
            None => self,
            Some(new) if new.size.is_some() && self.size.is_some() => new,
            Some(new) => Self {
                size: new.size.or(self.size),
                connect: new.connect.or(self.connect),
                rules: new.rules.or(self.rules),
                given: new.given.or(self.given),
            },
        }
    }

    /// The header of a text that holds one game, wherever in it the comment stands.
    pub fn of_text(text: &str, options: &Options) -> Result<Self, ReadError> {
        let merged = line::split(text).fold(Self::default(), Self::after);
        let headers = line::split(text).filter_map(Self::read);
        let mut sized = headers.filter(|header| header.size.is_some());
        match sized.next() {
            Some(first) if sized.any(|it| it.shape(options) != first.shape(options)) => {
                Err(ReadError::TwoBoards)
            }
            Some(first) if first.connect.is_some() => Ok(Self {
                rules: first.rules.or(merged.rules),
                ..first
            }),
            _ => Ok(merged),
        }
    }

    /// The board to read on: what the user named, then what the header names, then the usual one.
    pub fn shape(self, options: &Options) -> Result<Shape, ReadError> {
        // An export leaves out the winning length when it is the standard one.
        let usual = self.size.map_or(options.usual, |_| Shape::STANDARD);
        let size = options.size.or(self.size);
        let (columns, rows) = size.unwrap_or((usual.columns(), usual.rows()));
        let connect = options.connect.or(self.connect);
        let shape = Shape::new(columns, rows, connect.unwrap_or(usual.connect()))?;
        let rules = options.rules.or(self.rules);
        Ok(shape.with_rules(rules.unwrap_or(usual.rules())))
    }

    /// The header on a line; `None` for any other comment, and for moves.
    fn read(line: &str) -> Option<Self> {
        let comment = line::comment(line)?.to_lowercase().replace(['×', '*'], "x");
        let (mut all, mut given) = (words(&comment), None);
        if let Some(at @ 1..) = all.iter().position(|word| *word == "given")
            && let Some(Ok(number)) = all.get(at + 1).map(|word| word.parse())
        {
            given = Some(number);
            all.truncate(at);
        }
        let is_titled = matches!(all[..], [_, "x", _, "game" | "board", ..]);
        let pop_out = all.contains(&"popout") || all.windows(2).any(|two| two == ["pop", "out"]);
        let words = Vec::from_iter(all.into_iter().filter(|word| !FILLERS.contains(word)));
        let rules = match pop_out {
            true => Some(Rules::PopOut),
            false => (words.last() == Some(&"standard")).then_some(Rules::Standard),
        };
        let header = match words[..] {
            ["standard" | "popout"] | ["pop", "out"] => Self::default(),
            _ => Self {
                given,
                ..Self::of_board(&words, is_titled || pop_out)?
            },
        };
        Some(Self { rules, ..header })
    }

    /// The size and the winning length in `words`. Any words may follow a size that is `surely_one`.
    fn of_board(words: &[&str], surely_one: bool) -> Option<Self> {
        let size = |columns, rows| number(columns).zip(number(rows));
        let (size, connect) = match *words {
            [columns, "x" | "by", rows, "/", "connect", length, ..]
            | [columns, "x" | "by", rows, "connect" | "/" | "x", length, ..]
            | [columns, "x" | "by", rows, length, "in", "row", ..]
            | ["connect", length, columns, "x" | "by", rows, ..] => {
                (Some(size(columns, rows)?), Some(number(length)?))
            }
            [columns, "x" | "by", rows] | [columns, "x" | "by", rows, "standard"] => {
                (size(columns, rows), None)
            }
            [columns, "x", rows, ..] if surely_one => (size(columns, rows), None),
            ["connect", length]
            | ["connect", length, "standard" | "popout"]
            | ["connect", length, "pop", "out"] => (None, number(length)),
            _ => return None,
        };
        // A size alone that no board has, such as `0x5`, is a remark.
        let is_board = |(columns, rows)| Shape::new(columns, rows, Shape::MIN_CONNECT).is_ok();
        let header = Self::default().with_board(size, connect);
        (connect.is_some() || size.is_some_and(is_board)).then_some(header)
    }
}

/// The comment that names `shape`. That of Pop Out always gives the winning length.
pub fn write(shape: Shape) -> String {
    match shape.rules() {
        Rules::Standard => format!("# {shape}"),
        Rules::PopOut => in_full(shape),
    }
}

/// The comment that names `shape` with its winning length.
fn in_full(shape: Shape) -> String {
    let (columns, rows, connect) = (shape.columns(), shape.rows(), shape.connect());
    let rules = shape.rules().unusual_word().map(|word| format!(" {word}"));
    let rules = rules.unwrap_or_default();
    format!("# {columns}x{rows} connect {connect}{rules}")
}

/// The runs of letters, the runs of digits and the slashes in `text`.
fn words(text: &str) -> Vec<&str> {
    let kind = |c: char| [c.is_alphabetic(), c.is_ascii_digit(), c == '/'];
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let (word, after) =
            rest.split_at(rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len()));
        words.extend(kind(first).contains(&true).then_some(word));
        rest = after;
    }
    words
}

/// A number in digits, or a small one in letters.
fn number(word: &str) -> Option<usize> {
    let spelled = LENGTHS.iter().position(|name| *name == word);
    spelled.map(|index| index + 2).or_else(|| word.parse().ok())
}
