//! Reads a move string from a file, as editors, shells and spreadsheets save one.

use std::io::Read;

use anyhow::{Result, ensure};

use super::board::{self, BoardArgs};
use crate::notation;
use crate::rules::{Game, Shape};
use crate::util::input;

/// The most that a file may hold, in mebibytes.
const MAX_MIB: usize = 1;
/// What may stand round a move or a whole string, and means nothing. The last ends a DOS file.
const WRAPPING: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '`', '[', ']', '\x1a'];

/// The one game that `source` holds. A comment that names its board stands for options not given.
pub fn read(source: impl Read, board: BoardArgs) -> Result<Game> {
    let (mut bytes, most) = (Vec::new(), MAX_MIB << 20);
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= most, "it is larger than {MAX_MIB} MiB");
    let text = input::decode(&bytes);
    let lines: Vec<String> = text.split(['\n', '\r']).filter_map(moves_on).collect();
    ensure!(!lines.is_empty(), "it holds no moves");
    let shape = text
        .lines()
        .find_map(named_board)
        .map_or(board, |named| board.or(named))
        .shape()?;
    Ok(notation::parse(&lines.join("\n"), shape)?)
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
    let (columns, rows) = board::size(size).ok()?;
    Shape::new(columns, rows, connect).ok()
}

/// The moves on a line, without quotes or a comment; `None` if it has none.
fn moves_on(line: &str) -> Option<String> {
    let line = notation::content(line).filter(|line| !is_framing(line))?;
    let bare = line.split('#').next()?.replace(WRAPPING, " ");
    notation::content(&bare).map(str::to_owned)
}

/// Whether a line only opens a Markdown code block, or names a spreadsheet's separator.
fn is_framing(line: &str) -> bool {
    let language = |rest: &str| rest.chars().all(char::is_alphabetic);
    let separator = |rest: &str| rest.chars().count() <= 1;
    line.strip_prefix("```").is_some_and(language)
        || line.strip_prefix("sep=").is_some_and(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(bytes: &[u8]) -> Result<String, String> {
        let game = read(bytes, BoardArgs::default()).map_err(|error| error.to_string())?;
        Ok(notation::format(&game))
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
    fn an_exported_game_keeps_its_board_unless_an_option_says_otherwise() {
        let shape = |board| {
            read(&b"# 6x5 connect 3\n44\n"[..], board)
                .unwrap()
                .shape()
                .to_string()
        };
        assert_eq!(shape(BoardArgs::default()), "6x5 connect 3");
        assert_eq!(shape(BoardArgs::default().resized((8, 8))), "8x8 connect 3");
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
        let endless = read(std::io::repeat(b' '), BoardArgs::default());
        assert!(endless.unwrap_err().to_string().contains("1 MiB"));
    }
}
