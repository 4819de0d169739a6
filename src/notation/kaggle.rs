//! A Kaggle ConnectX board: every cell, top row first, with 0 empty, 1 first player and 2 second.

use super::board::{Board, First};
use super::error::ReadError;
use super::line;
use crate::rules::{Disc, Shape};

/// The board in `text`; `None` if it is not such a list, or is short enough to be moves.
pub fn read(text: &str, shape: Shape) -> Option<Result<Board, ReadError>> {
    let list = line::without_brackets(text);
    let cells: Vec<Option<Disc>> = line::fields(&list).map(cell).collect::<Option<_>>()?;
    if cells.len() != shape.cells() {
        let overfills_three_columns = cells.contains(&None) && cells.len() > 3 * shape.rows();
        return overfills_three_columns.then_some(Err(ReadError::CellCount(cells.len(), shape)));
    }
    if let Some(length) = wrong_row_length(text, shape) {
        return Some(Err(ReadError::RowLength(length, shape)));
    }
    Some(Ok(Board::from_top(shape, &cells, First::Red)))
}

/// What a field says of its cell.
fn cell(field: &str) -> Option<Option<Disc>> {
    match line::whole_number(field)? {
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
