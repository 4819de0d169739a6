//! Reads a whole text or file, which holds one game or many.

use std::io::{self, BufRead};

use super::header::{Boards, Header, Options};
use super::position::{self, Position};
use super::stream::{self, Entry, MAX_MIB};
use super::table::Table;
use super::{ReadError, drawing, json, line};
use crate::util::input::{self, Line};

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Refused(#[from] ReadError),
    #[error("it is larger than {MAX_MIB} MiB, and does not have a game on each line")]
    TooLarge,
    #[error("it holds no moves")]
    Empty,
}

/// What a file holds.
pub enum Games<'a> {
    One(Position),
    /// They are read as they are asked for, so there can be any number.
    Many(Box<dyn Iterator<Item = io::Result<Entry>> + Send + 'a>),
}

/// Reads the one position in `text`, in any form. A text without moves is the empty board.
pub fn read(text: &str, options: &Options) -> Result<Position, ReadError> {
    let header = Header::of_text(text, options)?;
    if !has_records(text, header, options) {
        return position::read_text(text, header, options);
    }
    let lines = line::split(text).map(|line| Ok(Ok(line.to_owned())));
    let mut entries = stream::entries(lines, *options).flatten();
    let first = entries.next().ok_or(ReadError::NoRows)?.position;
    match matches!(first, Err(ReadError::Header(_))) || entries.next().is_none() {
        true => first,
        false => Err(ReadError::Many),
    }
}

/// The games in `source`. With `each`, every line is a game even if together they could be one.
pub fn games<'a>(
    source: impl BufRead + Send + 'a,
    options: &Options,
    each: bool,
) -> Result<Games<'a>, FileError> {
    let mut lines = input::text_lines(source);
    let (head, is_whole) = head(&mut lines)?;
    let text = Vec::from_iter(head.iter().flatten().map(String::as_str)).join("\n");
    let is_clean = head.iter().all(Result::is_ok);
    match read(&text, options) {
        _ if !line::split(&text).any(|line| line::bare(line).is_some()) && is_whole => {
            return Err(FileError::Empty);
        }
        _ if each => {}
        Ok(position) if is_whole && is_clean => return Ok(Games::One(position)),
        Err(ReadError::TwoBoards | ReadError::Many) => {}
        _ if has_a_game_a_line(&text, options) => {}
        _ if !is_whole => return Err(FileError::TooLarge),
        read => {
            let bad_line = head.iter().find_map(|line| line.clone().err());
            let error = bad_line.map(ReadError::from).or(read.err());
            return Err(error.map_or(FileError::Empty, Into::into));
        }
    }
    let lines = head.into_iter().map(Ok).chain(lines);
    Ok(Games::Many(Box::new(stream::entries(lines, *options))))
}

/// The first lines, up to the size of one game, and whether they are all that there is.
fn head(
    lines: &mut impl Iterator<Item = io::Result<Line>>,
) -> Result<(Vec<Line>, bool), FileError> {
    let (mut head, mut size, mut has_moves) = (Vec::new(), 0, false);
    for line in lines {
        match line? {
            // Its end may never come.
            Err(cause) if !has_moves => return Err(ReadError::from(cause).into()),
            line => {
                size += 1 + line.as_ref().map_or(input::MAX_LINE, String::len);
                has_moves |= line.iter().any(|line| line::bare(line).is_some());
                head.push(line);
            }
        }
        if size > MAX_MIB << 20 {
            return Ok((head, false));
        }
    }
    Ok((head, true))
}

/// Whether `text` is a table, or JSON values that each have a line.
fn has_records(text: &str, header: Header, options: &Options) -> bool {
    let lines = Vec::from_iter(line::split(text).filter(|line| line::bare(line).is_some()));
    let (Some(first), Ok(shape)) = (lines.first(), header.shape(options)) else {
        return false;
    };
    if json::is_json(text) {
        return lines.len() > 1 && first.trim_end().ends_with('}');
    }
    let is_row =
        |line: &&str| line::bare(line).is_some_and(|it| drawing::row(&it, shape).is_some());
    let is_header = |line: &&str| Table::headed_by(line, shape).is_some();
    lines.iter().any(is_header)
        || lines.len() > 1 && Table::unnamed(first, shape).is_some() && !lines.iter().any(is_row)
}

/// Whether the text is a list of games, and not one faulty game with a move or a turn on each line.
fn has_a_game_a_line(text: &str, options: &Options) -> bool {
    let options = Options {
        boards: Boards::Refuse,
        ..*options
    };
    let header = Header::of_text(text, &options).unwrap_or_default();
    let lines = Vec::from_iter(line::split(text).filter_map(line::bare));
    let is_game = |line: &String| {
        let fields = line::fields(line).count();
        let read = position::read_lines(std::slice::from_ref(line), header, &options);
        read.is_ok_and(|position| match position.game.ply() {
            0 => line == "-",
            1 => false,
            2 => fields == 1 + usize::from(options.labelled),
            _ => true,
        })
    };
    let shape = header.shape(&options);
    let is_grid = shape.is_ok_and(|shape| drawing::read(&lines, shape).is_some());
    lines.len() > 1 && !is_grid && !json::is_json(text) && lines.iter().any(is_game)
}
