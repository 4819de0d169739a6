//! The comment that names a board, such as `# 9x7 connect 5`, with which an exported game starts.

use super::error::ReadError;
use super::line;
use super::options::Options;
use crate::notation;
use crate::rules::{Game, Rules, Shape};

/// Words that may stand around the numbers without changing their meaning.
const FILLERS: [&str; 7] = ["a", "board", "game", "grid", "on", "size", "rules"];
/// The winning lengths that may be spelled out, from 2 up.
const LENGTHS: [&str; 5] = ["two", "three", "four", "five", "six"];

/// What the comments so far say about the board. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    size: Option<(usize, usize)>,
    connect: Option<usize>,
    rules: Option<Rules>,
    /// How many of each game's moves were its starting position.
    given: Option<usize>,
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
    /// How many of a game's moves were its starting position.
    pub fn given(self) -> usize {
        self.given.unwrap_or(0)
    }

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
        let sized = line::split(text)
            .filter_map(Self::read)
            .filter(|header| header.size.is_some());
        let sized = Vec::from_iter(sized);
        let merged = line::split(text).fold(Self::default(), Self::after);
        match sized.first() {
            Some(first)
                if sized
                    .iter()
                    .any(|it| it.shape(options) != first.shape(options)) =>
            {
                Err(ReadError::TwoBoards)
            }
            Some(first) if first.connect.is_some() => Ok(Self {
                rules: first.rules.or(merged.rules),
                ..*first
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
        let mut all = words(&comment);
        let at = all
            .iter()
            .position(|word| *word == "given")
            .filter(|&at| at > 0);
        let given = at.and_then(|at| all.get(at + 1)?.parse().ok());
        all.truncate(at.filter(|_| given.is_some()).unwrap_or(all.len()));
        let is_titled = matches!(all[..], [_, "x", _, "game" | "board", ..]);
        let pop_out = all.contains(&"popout") || all.windows(2).any(|two| two == ["pop", "out"]);
        let words = Vec::from_iter(all.into_iter().filter(|word| !FILLERS.contains(word)));
        let rules = match pop_out {
            true => Some(Rules::PopOut),
            false => (words.last() == Some(&"standard")).then_some(Rules::Standard),
        };
        let (size, connect) = match words[..] {
            [columns, "x" | "by", rows, "/", "connect", length, ..]
            | [columns, "x" | "by", rows, "connect" | "/" | "x", length, ..]
            | [columns, "x" | "by", rows, length, "in", "row", ..]
            | ["connect", length, columns, "x" | "by", rows, ..] => {
                (Some((columns, rows)), Some(length))
            }
            [columns, "x" | "by", rows] | [columns, "x" | "by", rows, "standard"] => {
                (Some((columns, rows)), None)
            }
            [columns, "x", rows, ..] if is_titled || pop_out => (Some((columns, rows)), None),
            ["connect", length]
            | ["connect", length, "standard" | "popout"]
            | ["connect", length, "pop", "out"] => (None, Some(length)),
            ["standard" | "popout"] | ["pop", "out"] => {
                return Some(Self {
                    rules,
                    ..Self::default()
                });
            }
            _ => return None,
        };
        let header = Self::checked(size, connect, rules)?;
        Some(Self { given, ..header })
    }

    /// The header with these numbers. A size alone that no board has, such as `0x5`, is a remark.
    fn checked(
        size: Option<(&str, &str)>,
        connect: Option<&str>,
        rules: Option<Rules>,
    ) -> Option<Self> {
        let size = match size {
            Some((columns, rows)) => Some((number(columns)?, number(rows)?)),
            None => None,
        };
        let connect = match connect {
            Some(length) => Some(number(length)?),
            None => None,
        };
        let is_board = |(columns, rows)| Shape::new(columns, rows, Shape::MIN_CONNECT).is_ok();
        (connect.is_some() || size.is_some_and(is_board)).then_some(Self {
            size,
            connect,
            rules,
            given: None,
        })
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
    format!("# {columns}x{rows} connect {connect}{}", rules)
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
