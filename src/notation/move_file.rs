//! Reads a move string from a file, as editors, shells and spreadsheets save one.

use std::io::{self, Read};

use super::{ParseError, content, parse};
use crate::rules::{Game, Shape};
use crate::util::input;

/// The most that a file may hold, in mebibytes.
const MAX_MIB: usize = 1;
/// Characters that are ignored around a move or a whole string. The last ends a DOS file.
const IGNORED: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '`', '[', ']', '\x1a'];

/// Why a file could not be read as moves.
#[derive(Debug, thiserror::Error)]
pub enum MoveFileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is larger than {MAX_MIB} MiB")]
    TooLarge,
    #[error("it holds no moves")]
    Empty,
}

/// The text of one game, which is not yet checked against a board.
#[derive(Debug)]
pub struct MoveFile {
    moves: String,
    shape: Option<Shape>,
}

impl MoveFile {
    /// Reads all of `source`, unless it is too large.
    pub fn read(source: impl Read) -> Result<Self, MoveFileError> {
        let (mut bytes, most) = (Vec::new(), MAX_MIB << 20);
        source.take(most as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > most {
            return Err(MoveFileError::TooLarge);
        }
        let text = input::decode(&bytes);
        let lines: Vec<String> = text.split(['\n', '\r']).filter_map(moves_on).collect();
        if lines.is_empty() {
            return Err(MoveFileError::Empty);
        }
        Ok(Self {
            moves: lines.join("\n"),
            shape: text.lines().find_map(named_board),
        })
    }

    /// The board that a comment names, or else the standard one.
    pub fn shape(&self) -> Shape {
        self.shape.unwrap_or(Shape::STANDARD)
    }

    /// Plays the moves on a board of this `shape`.
    pub fn game(&self, shape: Shape) -> Result<Game, ParseError> {
        parse(&self.moves, shape)
    }
}

/// The board in a comment such as `# 9x7 connect 5`, with which an exported game starts.
fn named_board(line: &str) -> Option<Shape> {
    let name = line
        .trim_start_matches('\u{feff}')
        .trim()
        .strip_prefix('#')?;
    let (size, connect) = match name.split_whitespace().collect::<Vec<_>>()[..] {
        [size] => (size, Shape::STANDARD.connect()),
        [size, "connect", length] => (size, length.parse().ok()?),
        _ => return None,
    };
    let (columns, rows) = size.split_once(['x', 'X', '×'])?;
    Shape::new(columns.parse().ok()?, rows.parse().ok()?, connect).ok()
}

/// The moves on a line, without quotes or a comment; `None` if it has none.
fn moves_on(line: &str) -> Option<String> {
    let line = content(line).filter(|line| !is_markup(line))?;
    let bare = line.split('#').next()?.replace(IGNORED, " ");
    content(&bare).map(str::to_owned)
}

/// Whether a line only opens a Markdown code block, or names a spreadsheet's separator.
fn is_markup(line: &str) -> bool {
    let language = |rest: &str| rest.chars().all(char::is_alphabetic);
    let separator = |rest: &str| rest.chars().count() <= 1;
    line.strip_prefix("```").is_some_and(language)
        || line.strip_prefix("sep=").is_some_and(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(bytes: &[u8]) -> Result<String, String> {
        let file = MoveFile::read(bytes).map_err(|error| error.to_string())?;
        let game = file.game(file.shape()).map_err(|error| error.to_string())?;
        Ok(crate::notation::format(&game))
    }

    #[test]
    fn a_game_reads_the_same_however_it_was_saved() {
        for text in [
            "4453",
            "\u{feff}# café\r\n\r\n4453 \r\n",
            "\"4453\" # the opening\r",
            "\"4\",\"4\",\"5\",\"3\"\n",
            "[4, 4, 5, 3]",
            "```text\n4453\n```",
            "sep=;\n4;4;5;3",
            "4\n4\n5\n3\n\x1a",
        ] {
            let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
            for bytes in [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                let bytes: Vec<u8> = bytes;
                assert_eq!(moves(&bytes).as_deref(), Ok("4453"), "{bytes:?}");
            }
        }
        assert_eq!(moves(b"# caf\xe9\n4453").as_deref(), Ok("4453"));
    }

    #[test]
    fn a_comment_names_the_board() {
        for (comment, board) in [
            ("# 6x5 connect 3", (6, 5, 3)),
            ("\u{feff} # 9×7", (9, 7, 4)),
            ("# 0x5", (7, 6, 4)),
            ("# 6x5 is small", (7, 6, 4)),
        ] {
            let file = MoveFile::read(format!("{comment}\n44").as_bytes()).unwrap();
            let (columns, rows, connect) = board;
            assert_eq!(Ok(file.shape()), Shape::new(columns, rows, connect));
        }
    }

    #[test]
    fn what_is_not_one_game_is_refused_with_its_cause() {
        for (bytes, cause) in [
            (&b"# nothing\n"[..], "no moves"),
            (b"4453\n1122\n", "mixes"),
            (b"44\xff3", "move 3"),
        ] {
            assert!(moves(bytes).unwrap_err().contains(cause), "{cause}");
        }
        let endless = MoveFile::read(io::repeat(b' '));
        assert!(endless.unwrap_err().to_string().contains("1 MiB"));
    }
}
