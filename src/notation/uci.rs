//! A row of the UCI data set: every cell, column by column from the bottom, then perhaps a label.

use super::board::{Board, First};
use super::error::ReadError;
use super::line;
use crate::rules::{Disc, Shape};

/// The narrowest board on which `o` is the letter of a column.
const COLUMN_O: usize = 15;

/// The board in `text`; `None` if it is not such a row, or could be moves as letters.
pub fn read(text: &str, shape: Shape) -> Option<Result<Board, ReadError>> {
    let list = line::without_brackets(text);
    let mut fields = line::fields(&list).peekable();
    let mut cells = Vec::new();
    while let Some(found) = fields.peek().copied().and_then(cell) {
        cells.push(found);
        fields.next();
    }
    if fields.count() > 1 {
        return None;
    }
    if cells.len() == shape.cells() {
        return Some(Ok(Board::from_left(shape, cells, First::Red)));
    }
    let letters = if shape.columns() < COLUMN_O { 1 } else { 3 };
    (cells.len() > letters * shape.rows() + 1)
        .then_some(Err(ReadError::CellCount(cells.len(), shape)))
}

/// What a field says of its cell.
fn cell(field: &str) -> Option<Option<Disc>> {
    match field {
        "b" | "B" => Some(None),
        "x" | "X" => Some(Some(Disc::Red)),
        "o" | "O" => Some(Some(Disc::Yellow)),
        _ => None,
    }
}
