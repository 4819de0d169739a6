//! Reads one position after another from lines, and gives each as soon as its last line has come.

use super::drawing::{self, Row};
use super::error::ReadError;
use super::header::Header;
use super::line;
use super::options::Options;
use super::reader::{self, Position};
use crate::rules::Shape;
use crate::util::input::BadLine;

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

/// A grid whose last row has not come yet.
#[derive(Debug)]
struct OpenGrid {
    line: u64,
    shape: Shape,
    rows: Vec<Row>,
    follows_names: bool,
}

/// A reader that is given one line at a time, and holds no more than one grid.
#[derive(Debug, Default)]
pub struct Stream {
    options: Options,
    header: Header,
    lines: u64,
    previous: Previous,
    grid: Option<OpenGrid>,
}

impl Stream {
    /// Starts before the first line.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    /// Takes the next line, and gives what it completes: a grid that it cuts short, and its own position.
    pub fn push(&mut self, line: Result<&str, BadLine>) -> Vec<Entry> {
        self.lines += 1;
        self.header = line.map_or(self.header, |line| self.header.after(line));
        let previous = std::mem::take(&mut self.previous);
        let position = match (line.map(line::bare), self.header.shape(&self.options)) {
            (Ok(None), _) => None,
            (Err(cause), _) => Some(Err(cause.into())),
            (_, Err(cause)) => Some(Err(cause)),
            (Ok(Some(text)), Ok(shape)) => match drawing::row(&text, shape) {
                Some(row) => return Vec::from_iter(self.add_row(row, shape, previous)),
                None if drawing::is_frame(&text) => {
                    self.previous = previous;
                    return Vec::new();
                }
                None => Some(self.read_line(text, shape, previous)),
            },
        };
        let line = self.lines;
        let own = position.map(|position| Entry { line, position });
        self.finish().into_iter().chain(own).collect()
    }

    /// Ends the grid that is being read, if there is one. Call it at the end of the input.
    pub fn finish(&mut self) -> Option<Entry> {
        let grid = self.grid.take()?;
        let position = match grid.follows_names {
            true => Err(ReadError::NumbersAbove),
            false => drawing::board(&grid.rows, grid.shape)
                .and_then(|board| Position::found(&board, &self.options)),
        };
        Some(Entry {
            line: grid.line,
            position,
        })
    }

    /// Adds a row to the grid, and gives its position if that was the last.
    fn add_row(&mut self, row: Row, shape: Shape, previous: Previous) -> Option<Entry> {
        let grid = self.grid.get_or_insert(OpenGrid {
            line: self.lines,
            shape,
            rows: Vec::new(),
            follows_names: previous == Previous::ColumnNames,
        });
        grid.rows.push(row);
        if grid.rows.len() < shape.rows() {
            return None;
        }
        self.previous = Previous::LastRow;
        self.finish()
    }

    /// Reads a line that must hold a whole position.
    fn read_line(
        &mut self,
        text: String,
        shape: Shape,
        previous: Previous,
    ) -> Result<Position, ReadError> {
        if drawing::is_column_names(&text, shape.columns()) {
            if previous == Previous::LastRow {
                return Err(ReadError::NumbersBelow);
            }
            self.previous = Previous::ColumnNames;
        }
        if text.matches('[').count() != text.matches(']').count() {
            return Err(ReadError::OpenList);
        }
        reader::read_lines(&[text], self.header, &self.options)
    }
}
