//! Reads a file of one game or of many, as editors, shells and spreadsheets save one.

use std::io::{self, Read};

use super::error::ReadError;
use super::header::Header;
use super::options::{Boards, Options};
use super::reader::{self, Position};
use super::stream::{Entry, Stream};
use super::{drawing, line};
use crate::util::input;

/// The most that a file may hold, in mebibytes.
const MAX_MIB: usize = 1;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is larger than {MAX_MIB} MiB")]
    TooLarge,
    #[error("it holds no moves")]
    Empty,
}

/// The text in `source`, unless it is too large or has only comments.
pub fn text(source: impl Read) -> Result<String, FileError> {
    let (mut bytes, most) = (Vec::new(), MAX_MIB << 20);
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        return Err(FileError::TooLarge);
    }
    let text = input::decode(&bytes);
    let has_moves = line::split(&text).any(|line| line::bare(line).is_some());
    has_moves.then_some(text).ok_or(FileError::Empty)
}

/// The one game in `text`; `None` if its lines are not one game, but a game each.
pub fn one_game(text: &str, options: &Options) -> Result<Option<Position>, ReadError> {
    match reader::read(text, options) {
        Ok(position) => Ok(Some(position)),
        Err(ReadError::TwoBoards) => Ok(None),
        Err(_) if has_a_game_a_line(text, options) => Ok(None),
        Err(cause) => Err(cause),
    }
}

/// The position on each line of `text`. A spreadsheet's empty row counts as a blank line.
pub fn each_game(text: &str, options: &Options) -> impl Iterator<Item = Entry> + Send {
    let mut stream = Stream::new(*options);
    let lines = line::split(text).map(|line| line::fields(line).next().map_or("", |_| line));
    // The blank line ends a grid that the file cuts short.
    lines
        .chain([""])
        .flat_map(move |line| stream.push(Ok(line)))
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
        let read = reader::read_lines(std::slice::from_ref(line), header, &options);
        read.is_ok_and(|position| match position.game.ply() {
            0 => line == "-",
            1 => false,
            2 => fields == 1 + usize::from(options.labelled),
            _ => true,
        })
    };
    let is_grid = header
        .shape(&options)
        .is_ok_and(|shape| drawing::read(&lines, shape).is_some());
    lines.len() > 1 && !is_grid && lines.iter().any(is_game)
}
