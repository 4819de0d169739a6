//! The one reader of positions: finds out which form a text has, and reads it.

use super::board::Board;
use super::error::ReadError;
use super::header::Header;
use super::options::{Numbering, Options};
use super::{columns, drawing, kaggle, label, letters, line, link, numbered, uci};
use crate::rules::{Game, Shape};

/// A position that was read, which may be the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub game: Game,
    pub order: Order,
}

/// Where the order of a position's moves comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The text gave the moves.
    Real,
    /// The text gave a board, and these moves are one way to reach it.
    Found,
}

impl Position {
    /// The position after moves that the text gave.
    const fn real(game: Game) -> Self {
        Self {
            game,
            order: Order::Real,
        }
    }

    /// The position on `board`, by moves that are found for it.
    pub(super) fn found(board: &Board, options: &Options) -> Result<Self, ReadError> {
        Ok(Self {
            game: board.game(options)?,
            order: Order::Found,
        })
    }
}

/// Reads the one position in `text`, in any form. A text without moves is the empty board.
pub fn read(text: &str, options: &Options) -> Result<Position, ReadError> {
    let header = Header::of_text(text, options)?;
    let lines = Vec::from_iter(line::split(text).filter_map(line::bare));
    match drawing::read(&lines, header.shape(options)?) {
        Some(board) => Position::found(&board?, options),
        None => read_lines(&lines, header, options),
    }
}

/// Reads the one position on some bare `lines`, which are not a drawn grid.
pub(super) fn read_lines(
    lines: &[String],
    header: Header,
    options: &Options,
) -> Result<Position, ReadError> {
    let shape = header.shape(options)?;
    if let Some(board) = uci::read(&lines.join(" "), shape) {
        return Position::found(&board?, options);
    }
    let unlabelled = lines.iter().map(|line| match options.labelled {
        true => label::strip(line),
        false => Ok(line.as_str()),
    });
    let text = unlabelled.collect::<Result<Vec<_>, _>>()?.join(" ");
    if link::is_link(&text) {
        return read_link(&text, header, options);
    }
    if !options.labelled {
        lines
            .iter()
            .try_for_each(|line| label::refuse(line, shape))?;
    }
    read_list(&text, shape, options)
}

/// Reads a link. The sites that make them count from 1 on 7x6, whatever board a screen shows.
fn read_link(text: &str, header: Header, options: &Options) -> Result<Position, ReadError> {
    let shape = header.shape(&Options {
        usual: Shape::STANDARD,
        ..*options
    })?;
    Ok(Position::real(columns::parse(&link::moves(text)?, shape)?))
}

/// Reads a list, which holds moves or else the cells of a Kaggle board.
fn read_list(text: &str, shape: Shape, options: &Options) -> Result<Position, ReadError> {
    let moves = read_moves(&line::without_brackets(text), shape, options.numbering);
    let is_board = |board: &Board| board.game(&Options::for_paste(shape)).is_ok();
    match (moves, kaggle::read(text, shape)) {
        (Ok(_), Some(Ok(board)))
            if options.numbering == Numbering::FromZero
                && shape.cells() > 1
                && is_board(&board) =>
        {
            Err(ReadError::BoardOrMoves)
        }
        (Err(_), Some(board)) => Position::found(&board?, options),
        (moves, _) => moves.map(Position::real),
    }
}

/// Reads moves as numbers or as letters, with or without move numbers.
fn read_moves(text: &str, shape: Shape, numbering: Numbering) -> Result<Game, ReadError> {
    let text = match numbered::is_numbered(text) {
        true => numbered::moves(text)?,
        false => without_decimals(text),
    };
    let letters = (!shape.is_pop_out()).then(|| letters::read(&text, shape));
    letters.flatten().unwrap_or_else(|| {
        columns::read(&text, shape, numbering).map_err(|error| match error.is_column_zero() {
            true => ReadError::ColumnZero(error),
            false => error.into(),
        })
    })
}

/// The text with `4` for each `4.0`. One in which only some fields end in a point is left alone.
fn without_decimals(text: &str) -> String {
    let is_move_number = |field: &str| field.ends_with('.');
    let is_mixed =
        line::fields(text).any(is_move_number) && !line::fields(text).all(is_move_number);
    match line::fields(text)
        .map(line::whole_number)
        .collect::<Option<Vec<_>>>()
    {
        Some(numbers) if !numbers.is_empty() && !is_mixed => numbers.join(" "),
        _ => text.to_owned(),
    }
}
