//! Finds out which shape the lines of one position have, and reads them.

use super::board::Board;
use super::header::{Export, Header, Options};
use super::{ReadError, drawing, json, line, list};
use crate::notation::{Numbering, moves};
use crate::rules::{Game, Shape};

/// A position that was read, which may be the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub game: Game,
    pub order: Order,
    /// How many of the first moves nobody is known to have played.
    pub given: usize,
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
    /// The position after moves that the text gave, of which `header` may call some given.
    fn real(game: Game, header: Header) -> Result<Self, ReadError> {
        let (order, given) = (Order::Real, header.given.unwrap_or(0));
        match given <= game.ply() {
            true => Ok(Self { game, order, given }),
            false => Err(ReadError::Given(given, game.ply())),
        }
    }

    /// The position on `board`, by moves that are found for it.
    pub(super) fn found(board: &Board, options: &Options) -> Result<Self, ReadError> {
        let game = board.game(options)?;
        let (order, given) = (Order::Found, game.ply());
        Ok(Self { game, order, given })
    }
}

impl From<Position> for Export {
    /// The moves, and how many of them were given.
    fn from(Position { game, given, .. }: Position) -> Self {
        Self { game, given }
    }
}

/// Reads the one position in `text`, which is not a table.
pub fn read_text(text: &str, header: Header, options: &Options) -> Result<Position, ReadError> {
    let lines = Vec::from_iter(line::split(text).filter_map(line::bare));
    if json::is_json(text) {
        return match json::read(text, header, options)? {
            json::Found::Game(game) => Position::real(game, header),
            json::Found::Board(board) => Position::found(&board, options),
        };
    }
    match drawing::read(&lines, header.shape(options)?) {
        Some(board) => Position::found(&board?, options),
        None => read_lines(&lines, header, options),
    }
}

/// Reads the one position on some bare `lines`, which hold a list or a link.
pub fn read_lines(
    lines: &[String],
    header: Header,
    options: &Options,
) -> Result<Position, ReadError> {
    let shape = header.shape(options)?;
    if let Some(board) = json::uci(&lines.join(" "), shape) {
        for line in lines {
            line::check_cells(list::strip_label(line).unwrap_or(line))?;
        }
        return Position::found(&board?, options);
    }
    let unlabelled = lines.iter().map(|line| unlabelled(line, options));
    let text = unlabelled.collect::<Result<Vec<_>, _>>()?.join(" ");
    if list::is_link(&text) {
        // The sites that make links count from 1 on 7x6, whatever board a screen shows.
        let usual = Shape::STANDARD;
        let shape = header.shape(&Options { usual, ..*options })?;
        return Position::real(moves::parse(&list::link_moves(&text)?, shape)?, header);
    }
    for line in lines.iter().filter(|_| !options.labelled) {
        list::refuse_label(line, shape)?;
    }
    read_list(&text, header, options)
}

/// The part of `line` that holds the position, provided that none of its cells is missing.
fn unlabelled<'a>(line: &'a str, options: &Options) -> Result<&'a str, ReadError> {
    let position = match options.labelled {
        true => list::strip_label(line),
        false => Ok(line),
    };
    line::check_cells(position.as_ref().unwrap_or(&line))?;
    position
}

/// Reads a list, which holds moves or else the cells of a Kaggle board.
fn read_list(text: &str, header: Header, options: &Options) -> Result<Position, ReadError> {
    let (shape, text) = (header.shape(options)?, line::without_array_name(text));
    let moves = list::read(&line::without_brackets(text), shape, options.numbering);
    let is_board = |board: &Board| board.game(&Options::for_paste(shape)).is_ok();
    let may_be_both = options.numbering == Numbering::FromZero && shape.cells() > 1;
    match (moves, json::kaggle(text, shape)) {
        (Ok(_), Some(Ok(board))) if may_be_both && is_board(&board) => Err(ReadError::BoardOrMoves),
        (Err(_), Some(board)) => Position::found(&board?, options),
        (moves, _) => Position::real(moves?, header),
    }
}
