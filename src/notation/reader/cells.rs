//! A board as a list of its cells, in the order of Kaggle's ConnectX or of the UCI data set.

use super::board::{Board, First};
use super::error::ReadError;
use super::line;
use crate::rules::{Disc, Shape};

/// The narrowest board on which `o` is the letter of a column.
const COLUMN_O: usize = 15;

/// Reads every cell, column by column from the bottom, and then perhaps a label.
///
/// `None` if `text` is not such a row, or could be moves as letters.
pub fn uci(text: &str, shape: Shape) -> Option<Result<Board, ReadError>> {
    let list = line::without_brackets(text);
    let mut fields = line::fields(&list).peekable();
    let mut cells = Vec::new();
    while let Some(found) = fields.peek().copied().and_then(letter) {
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

/// What a `b`, `x` or `o` says of its cell.
pub fn letter(field: &str) -> Option<Option<Disc>> {
    match field {
        "b" | "B" => Some(None),
        "x" | "X" => Some(Some(Disc::Red)),
        "o" | "O" => Some(Some(Disc::Yellow)),
        _ => None,
    }
}

/// Reads every cell, top row first.
///
/// `None` if `text` is not such a list, or is short enough to be moves.
pub fn kaggle(text: &str, shape: Shape) -> Option<Result<Board, ReadError>> {
    let list = line::without_brackets(text);
    let cells: Vec<Option<Disc>> = line::fields(&list).map(digit).collect::<Option<_>>()?;
    if cells.len() != shape.cells() {
        let overfills_three_columns = cells.contains(&None) && cells.len() > 3 * shape.rows();
        return overfills_three_columns.then_some(Err(ReadError::CellCount(cells.len(), shape)));
    }
    if let Some(length) = wrong_row_length(text, shape) {
        return Some(Err(ReadError::RowLength(length, shape)));
    }
    Some(Ok(Board::from_top(shape, &cells, First::Red)))
}

/// What a 0, 1 or 2 says of its cell: it is empty, the first player's or the second's.
pub fn digit(field: &str) -> Option<Option<Disc>> {
    match line::whole_number(field)?.as_str() {
        "0" => Some(None),
        "1" => Some(Some(Disc::Red)),
        "2" => Some(Some(Disc::Yellow)),
        _ => None,
    }
}

/// In a list of lists, the length of one that is neither a row nor the whole board.
fn wrong_row_length(text: &str, shape: Shape) -> Option<usize> {
    let mut lengths = text
        .split(['[', ']'])
        .map(|list| line::fields(list).count());
    lengths.find(|length| ![0, shape.columns(), shape.cells()].contains(length))
}
