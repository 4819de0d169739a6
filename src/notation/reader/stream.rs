//! Reads one position after another from lines, and gives each as soon as its last line has come.

use std::{io, mem};

use super::drawing::{self, Row};
use super::header::{Header, Options};
use super::position::{self, Position};
use super::table::Table;
use super::{ReadError, json, line};
use crate::rules::Shape;
use crate::util::input::{BadLine, Line};
use crate::util::text::excerpt;

/// The most that the text of one position may hold, in mebibytes.
pub const MAX_MIB: usize = 1;

/// The most lines of words that may stand above a table's header.
const MAX_TITLES: usize = 10;

/// A position, or why there is none, and the number of the line on which it starts.
#[derive(Debug)]
pub struct Entry {
    pub line: u64,
    pub position: Result<Position, ReadError>,
}

/// What the previous line was, where that changes the meaning of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Previous {
    ColumnNames,
    LastRow,
    #[default]
    Other,
}

/// A position whose last line has not come yet.
#[derive(Debug)]
enum Open {
    Grid {
        shape: Shape,
        rows: Vec<Row>,
        follows_names: bool,
    },
    /// A list or a JSON value with this many brackets open, or a table's row with a quote open.
    Text(String, isize),
}

/// A reader that is given one line at a time, and holds no more than one position.
#[derive(Debug, Default)]
struct Stream {
    options: Options,
    header: Header,
    lines: u64,
    previous: Previous,
    /// The unfinished position, and its first line.
    open: Option<(u64, Open)>,
    table: Option<Table>,
    /// Whether any line so far was more than words.
    has_started: bool,
    /// The refusals of the lines of words at the top. They are a title if a header follows.
    titles: Vec<Entry>,
    ready: Vec<Entry>,
}

/// Each position in `lines`. No line is taken before the entries of the last have been.
pub fn entries(
    lines: impl Iterator<Item = io::Result<Line>>,
    options: Options,
) -> impl Iterator<Item = io::Result<Entry>> {
    let mut stream = Stream {
        options,
        ..Stream::default()
    };
    lines.map(Some).chain([None]).flat_map(move |line| {
        match line {
            Some(Ok(line)) => stream.push(line.as_deref().map_err(|&cause| cause)),
            Some(Err(cause)) => return vec![Err(cause)],
            None => {
                stream.close();
                stream.ready.append(&mut stream.titles);
            }
        }
        stream.ready.drain(..).map(Ok).collect()
    })
}

impl Stream {
    /// Takes the next line.
    fn push(&mut self, line: Result<&str, BadLine>) {
        self.lines += 1;
        if line.is_ok_and(|line| self.continue_text(line)) {
            return;
        }
        self.header = line.map_or(self.header, |line| self.header.after(line));
        let previous = mem::take(&mut self.previous);
        let read = line.map(|raw| (raw, line::bare(raw)));
        match (read, self.header.shape(&self.options)) {
            (Ok((_, None)), _) => self.close(),
            (Err(cause), _) => self.answer(Err(cause.into())),
            (_, Err(cause)) => self.answer(Err(cause)),
            (Ok((_, Some(text))), _) if drawing::is_frame(&text) => self.previous = previous,
            (Ok((raw, Some(text))), Ok(shape)) => self.take(raw, text, shape, previous),
        }
    }

    /// Takes a line that has this bare `text`.
    fn take(&mut self, raw: &str, text: String, shape: Shape, previous: Previous) {
        let is_in_grid = matches!(self.open, Some((_, Open::Grid { .. })));
        if json::is_json(raw) {
            self.open_text(raw, depth(raw));
        } else if let Some(table) = Table::headed_by(raw, shape) {
            self.close();
            self.titles.clear();
            (self.table, self.has_started) = (Some(table), true);
        } else if self.table.as_ref().is_some_and(|table| table.has_row(raw)) {
            self.open_text(raw, quotes(raw) % 2);
        } else if let Some(row) =
            drawing::row(&text, shape).or_else(|| drawing::digits(&text, shape, is_in_grid))
        {
            self.add_row(row, shape, previous);
        } else if drawing::is_column_names(&text, shape.columns()) {
            self.take_column_names(text, previous);
        } else if !self.has_started
            && let Some(table) = Table::unnamed(raw, shape)
        {
            let (line, position) = (self.lines, Err(ReadError::Header(excerpt(&text))));
            self.titles.push(Entry { line, position });
            (self.table, self.has_started) = (Some(table), self.titles.len() == MAX_TITLES);
        } else {
            self.table = None;
            self.open_text(raw, depth(&text));
        }
    }

    /// Takes a line that names the columns in order. Where it is also a game, nothing says which it is.
    fn take_column_names(&mut self, text: String, previous: Previous) {
        match position::read_lines(&[text], self.header, &self.options) {
            Err(ReadError::Columns(cause)) if cause.move_number() <= 2 => {}
            _ if previous == Previous::LastRow => self.answer(Err(ReadError::NumbersBelow)),
            position => {
                self.previous = Previous::ColumnNames;
                self.answer(position);
            }
        }
    }

    /// Starts a position at `line`, which ends it too unless it leaves something `unclosed`.
    fn open_text(&mut self, line: &str, unclosed: isize) {
        self.close();
        self.open = Some((self.lines, Open::Text(line.to_owned(), unclosed)));
        if unclosed <= 0 {
            self.close();
        }
    }

    /// Adds `line` to the open text, if it goes on from there. A faulty list must not swallow the lines after it.
    fn continue_text(&mut self, line: &str) -> bool {
        let Some((_, Open::Text(text, unclosed))) = &mut self.open else {
            return false;
        };
        let is_row = self.table.is_some();
        let goes_on = is_row
            || text.trim_end().ends_with([',', '[', '{'])
            || line.starts_with([' ', '\t', '[', ']', '}']);
        if !goes_on || text.len() > MAX_MIB << 20 {
            self.close();
            return false;
        }
        let (joint, opened) = match is_row {
            true => (" ", -(quotes(line) % 2)),
            false => ("\n", depth(line)),
        };
        text.extend([joint, line]);
        *unclosed += opened;
        if *unclosed <= 0 {
            self.close();
        }
        true
    }

    /// Adds a row to the grid, and reads that if the row was its last.
    fn add_row(&mut self, row: Row, shape: Shape, previous: Previous) {
        let (follows_names, rows) = (previous == Previous::ColumnNames, Vec::new());
        let open = Open::Grid {
            shape,
            rows,
            follows_names,
        };
        let (_, grid) = self.open.get_or_insert((self.lines, open));
        if let Open::Grid { rows, .. } = grid {
            rows.push(row);
            if rows.len() == shape.rows() {
                self.previous = Previous::LastRow;
                self.close();
            }
        }
    }

    /// Reads the open position as it stands, if there is one.
    fn close(&mut self) {
        let Some((line, open)) = self.open.take() else {
            return;
        };
        let (header, options) = (self.header, &self.options);
        let position = match (open, &self.table) {
            (Open::Grid { follows_names, .. }, _) if follows_names => Err(ReadError::NumbersAbove),
            (Open::Grid { shape, rows, .. }, _) => {
                drawing::board(&rows, shape).and_then(|board| Position::found(&board, options))
            }
            (Open::Text(text, 1..), _) if !json::is_json(&text) => Err(ReadError::Unclosed),
            (Open::Text(text, ..=-1), _) if !json::is_json(&text) => Err(ReadError::Unopened),
            (Open::Text(text, _), Some(table)) if !json::is_json(&text) => {
                match table.read(&text, header, options) {
                    Some(position) => position,
                    None => return,
                }
            }
            (Open::Text(text, _), _) => position::read_text(&text, header, options),
        };
        self.give(line, position);
    }

    /// Gives the answer for the line in hand.
    fn answer(&mut self, position: Result<Position, ReadError>) {
        self.close();
        self.give(self.lines, position);
    }

    /// Hands out an entry, after the refusals of the lines that proved to be no title.
    fn give(&mut self, line: u64, position: Result<Position, ReadError>) {
        self.has_started = true;
        self.ready.append(&mut self.titles);
        self.ready.push(Entry { line, position });
    }
}

/// How many more brackets `line` opens than it closes, outside quotes.
fn depth(line: &str) -> isize {
    let line = line.replace("\\\\", "").replace("\\\"", "");
    let brackets = line.split('"').step_by(2).flat_map(str::chars);
    brackets
        .map(|c| isize::from("[{".contains(c)) - isize::from("]}".contains(c)))
        .sum()
}

/// How many of the quotes in `line` can open or close a cell. One inside a word, as in `5"x`, cannot.
fn quotes(line: &str) -> isize {
    let is_edge = |next: Option<char>| next.is_none_or(|c| !c.is_alphanumeric());
    let counts = |&(at, _): &(usize, &str)| {
        is_edge(line[..at].chars().last()) || is_edge(line[at + 1..].chars().next())
    };
    line.match_indices('"').filter(counts).count() as isize
}
