//! A JSON value from Kaggle's ConnectX: an episode, or an object with a `board`.

use serde_json::Value;

use super::board::{Board, First};
use super::header::{Header, Options};
use super::{ReadError, line};
use crate::notation::content;
use crate::rules::{Column, Disc, Game, Shape};

/// What a value holds.
pub enum Found {
    Game(Game),
    Board(Board),
}

/// Whether `text` starts as an object does, or a list of objects. `{4,4,5,3}` is a list of moves.
pub fn is_json(text: &str) -> bool {
    let is_padding = |c: char| c.is_whitespace() || c == '[';
    let mut start = lines(text).flat_map(str::chars).filter(|&c| !is_padding(c));
    start.next() == Some('{') && !start.next().is_some_and(|c| c.is_ascii_digit())
}

/// Reads the value in `text`. The board that it names counts as a header would.
pub fn read(text: &str, header: Header, options: &Options) -> Result<Found, ReadError> {
    let value: Value = serde_json::from_str(&Vec::from_iter(lines(text)).join("\n"))
        .map_err(|cause| ReadError::BadJson(cause.to_string()))?;
    let settings = value.get("configuration").unwrap_or(&value);
    let number = |key: &str| usize::try_from(settings[key].as_u64()?).ok();
    let size = number("columns").zip(number("rows"));
    let shape = header.with_board(size, number("inarow")).shape(options)?;
    Ok(match value["steps"].as_array() {
        Some(steps) => Found::Game(replay(steps, shape)?),
        None => Found::Board(Board::from_top(shape, &cells(&value, shape)?, First::Red)),
    })
}

/// The lines of `text` that are neither comments nor Markdown.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    line::split(text)
        .filter_map(content)
        .filter(|it| !line::is_markup(it))
}

/// The cells, top row first, in the `board` of an object or of its `observation`: a list of them or of rows.
fn cells(object: &Value, shape: Shape) -> Result<Vec<Option<Disc>>, ReadError> {
    let board = object.get("board").or(object["observation"].get("board"));
    let (board, mut found) = (board.ok_or(ReadError::OtherJson)?, Vec::new());
    for item in board.as_array().ok_or(ReadError::JsonBoard)? {
        let row = match item.as_array() {
            Some(row) if row.len() != shape.columns() => {
                return Err(ReadError::RowLength(row.len(), shape));
            }
            Some(row) => row,
            None => std::slice::from_ref(item),
        };
        for cell in row {
            found.push(digit(&cell.to_string()).ok_or(ReadError::JsonBoard)?);
        }
    }
    match found.len() == shape.cells() {
        true => Ok(found),
        false => Err(ReadError::CellCount(found.len(), shape)),
    }
}

/// The game of an episode. Its boards are followed and not its actions, of which the last may be illegal.
fn replay(steps: &[Value], shape: Shape) -> Result<Game, ReadError> {
    let (mut game, mut before) = (Game::new(shape), vec![None; shape.cells()]);
    for (number, step) in steps.iter().enumerate() {
        let after = cells(&step[0], shape)?;
        for index in (0..after.len()).filter(|&index| after[index] != before[index]) {
            let (mover, row) = (game.turn(), shape.rows() - 1 - index / shape.columns());
            let cell = game.play(Column::at(index % shape.columns())).ok();
            cell.filter(|cell| cell.row == row && after[index] == Some(mover))
                .ok_or(ReadError::Step(number))?;
        }
        before = after;
    }
    Ok(game)
}

/// The narrowest board on which `o` is the letter of a column.
const COLUMN_O: usize = 15;

/// Reads every cell, column by column from the bottom, and then perhaps a label.
///
/// `None` if `text` is not such a row, or could be moves as letters.
pub fn uci(text: &str, shape: Shape) -> Option<Result<Board, ReadError>> {
    let list = line::without_brackets(text);
    let cells = Vec::from_iter(line::fields(&list).map_while(letter));
    if line::fields(&list).count() > cells.len() + 1 {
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
