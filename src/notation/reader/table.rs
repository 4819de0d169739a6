//! A table with a header, whose rows each hold a position: in a column named `moves`, or a cell to a column.

use super::board::{Board, First};
use super::header::{Header, Options};
use super::list::{self, ALPHABET};
use super::position::{self, Position};
use super::{ReadError, json, line};
use crate::notation::Numbering;
use crate::rules::{Cell, Shape};
use crate::util::text::excerpt;

/// What may stand between cells. Of those that split a header into as many, the last is taken.
const DELIMITERS: [u8; 5] = *b" |\t;,";

/// What a header says of the rows below it.
#[derive(Debug)]
pub struct Table {
    /// `None` for a table of one column.
    delimiter: Option<u8>,
    width: usize,
    source: Source,
}

/// Where a row has its position.
#[derive(Debug)]
enum Source {
    Moves(usize),
    /// The place of each cell of this board, column by column from the bottom.
    Cells(Shape, Vec<usize>),
    /// The header names no column that can be read.
    Unnamed,
}

impl Table {
    /// The table that `line` heads, if it names the moves or every cell of `shape`.
    pub fn headed_by(line: &str, shape: Shape) -> Option<Self> {
        line.contains(char::is_alphabetic).then_some(())?;
        let (delimiter, names) = names(line);
        let source = match names.iter().position(|name| name == "moves") {
            // Between spaces, the word may be part of a sentence.
            Some(_) if delimiter == Some(b' ') && line.contains([':', '.']) => return None,
            Some(place) => Source::Moves(place),
            None => Source::Cells(shape, cell_places(&names, shape)?),
        };
        Some(Self {
            delimiter,
            width: names.len(),
            source,
        })
    }

    /// The table that `line` heads, if it is words and not moves. None of its rows can be read.
    pub fn unnamed(line: &str, shape: Shape) -> Option<Self> {
        let (delimiter, names) = names(line);
        let filled = Vec::from_iter(names.iter().filter(|name| !name.is_empty()));
        let is_word =
            |name: &&&String| name.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
        let letters = &ALPHABET[..shape.columns().min(ALPHABET.len())];
        let (first, words) = (filled.first()?, filled.iter().filter(is_word).count());
        let strays = first
            .matches(|c: char| c.is_alphabetic() && !letters.contains(c))
            .count();
        let is_header = match filled.len() {
            1 => words == 1 && 2 * strays > first.matches(char::is_alphabetic).count(),
            count => (strays > 0 || *first == "id") && 2 * words >= count,
        };
        let is_words = first.starts_with(char::is_alphabetic) && !list::is_link(line);
        (is_header && is_words).then_some(Self {
            delimiter: delimiter.filter(|_| filled.len() > 1 || names[0].is_empty()),
            width: names.len(),
            source: Source::Unnamed,
        })
    }

    /// Whether `line` is one of its rows. Under a refused header, only a line as wide is.
    pub fn has_row(&self, line: &str) -> bool {
        !matches!(self.source, Source::Unnamed)
            || self.delimiter.is_some() && split(line, self.delimiter).len() == self.width
    }

    /// The position in a row; `None` under a refused header.
    pub fn read(
        &self,
        line: &str,
        header: Header,
        options: &Options,
    ) -> Option<Result<Position, ReadError>> {
        let row = split(line, self.delimiter);
        // An unquoted delimiter shifts the cells after it, and only a comment may come after the last.
        let comment = row.iter().position(|it| line::comment_at(it).is_some());
        let before_comment = comment.map_or(row.len(), |it| it + 1);
        let mut extra = row[..before_comment].iter().skip(self.width);
        let is_long = extra.any(|cell| line::bare(cell).is_some());
        let cell = |place: usize| row.get(place).and_then(|cell| line::bare(cell));
        Some(match &self.source {
            Source::Unnamed => return None,
            _ if is_long => Err(ReadError::LongRow(self.width)),
            Source::Moves(place) => cell(*place).ok_or(ReadError::NoMoves).and_then(|moves| {
                let options = Options {
                    labelled: false,
                    ..*options
                };
                match position::read_lines(std::slice::from_ref(&moves), header, &options) {
                    Err(ReadError::MaybeLabel(_)) => Err(ReadError::NotOneList(excerpt(&moves))),
                    position => position,
                }
            }),
            Source::Cells(shape, places) => {
                let disc = |&place: &usize| {
                    let text = cell(place).unwrap_or_default();
                    json::letter(&text)
                        .ok_or_else(|| ReadError::NotAMark(place + 1, excerpt(&text)))
                };
                let discs: Result<_, _> = places.iter().map(disc).collect();
                let board = discs.map(|discs| Board::from_left(*shape, discs, First::Red));
                board.and_then(|board| Position::found(&board, options))
            }
        })
    }
}

/// The delimiter of a header, and its names in lower case. Spaces count only where nothing else splits it.
fn names(line: &str) -> (Option<u8>, Vec<String>) {
    let rank = |&delimiter: &u8| (delimiter != b' ', split(line, Some(delimiter)).len());
    let splitting = DELIMITERS.into_iter().filter(|it| rank(it).1 > 1);
    let delimiter = splitting.max_by_key(rank);
    let name = |cell: String| line::bare(&cell).unwrap_or_default().to_lowercase();
    let names = split(line, delimiter).into_iter().map(name).collect();
    (delimiter, names)
}

/// The cells of one row, without their quotes.
fn split(line: &str, delimiter: Option<u8>) -> Vec<String> {
    let Some(delimiter) = delimiter else {
        return vec![line.to_owned()];
    };
    let is_kept = |cell: &&str| delimiter != b' ' || !cell.is_empty();
    // Making a reader takes far longer than solving an easy position, and only quotes need one.
    if !line.contains('"') {
        let cells = line.split(char::from(delimiter));
        return cells.filter(is_kept).map(str::to_owned).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    let builder = builder.has_headers(false).delimiter(delimiter);
    let mut reader = builder.from_reader(line.as_bytes());
    let first = reader.records().next().and_then(Result::ok);
    let record = first.unwrap_or_default();
    record.iter().filter(is_kept).map(str::to_owned).collect()
}

/// Where `names` has `a1`, `a2` and so on for the whole of `shape`, unless in that order they are a game.
fn cell_places(names: &[String], shape: Shape) -> Option<Vec<usize>> {
    let place = |cell: Cell| {
        let letter = ALPHABET.chars().nth(cell.column.index())?;
        let name = format!("{}{}", letter, cell.row + 1);
        names.iter().position(|it| *it == name)
    };
    let places: Vec<usize> = shape.each_cell().map(place).collect::<Option<_>>()?;
    let is_game = list::read(&names.join(" "), shape, Numbering::FromOne).is_ok();
    (places.is_sorted() && !is_game).then_some(places)
}
