//! Reads lines of any bytes and any length in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line, in bytes: room for every move of a full 99x99 board, with separators.
const MAX_LINE: usize = 65_536;

/// A line that could not be taken as text. The lines after it can still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line is longer than {MAX_LINE} bytes")]
    TooLong,
    #[error("the line is not UTF-8 text")]
    NotUtf8,
}

/// One line without its line feed, or why it was refused.
pub type Line = Result<String, BadLine>;

/// A source of lines that never holds more than one of them.
pub struct Lines<R> {
    reader: R,
    /// The rest of an overlong line is skipped on the next read, so that the refusal comes at once.
    overrun: bool,
}

impl<R: BufRead> Lines<R> {
    /// Starts at the reader's next byte.
    pub const fn new(reader: R) -> Self {
        Self {
            reader,
            overrun: false,
        }
    }

    /// Waits for the next line; `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.overrun) {
            self.reader.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let mut bounded = self.reader.by_ref().take(MAX_LINE as u64 + 1);
        if bounded.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        bytes.pop_if(|byte| *byte == b'\n');
        self.overrun = bytes.len() > MAX_LINE;
        if self.overrun {
            return Ok(Some(Err(BadLine::TooLong)));
        }
        Ok(Some(String::from_utf8(bytes).or(Err(BadLine::NotUtf8))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(bytes: &[u8]) -> Vec<Line> {
        let mut lines = Lines::new(bytes);
        std::iter::from_fn(|| lines.read().unwrap()).collect()
    }

    #[test]
    fn a_bad_line_spoils_only_itself() {
        let expected = [Ok("a"), Err(BadLine::NotUtf8), Ok(""), Ok("b")];
        assert_eq!(all(b"a\n\xff\n\nb"), expected.map(|l| l.map(String::from)));
    }

    #[test]
    fn the_limit_is_exact() {
        let longest = "7".repeat(MAX_LINE);
        let input = format!("{longest}\n{longest}7\nend\n");
        let expected = [Ok(longest), Err(BadLine::TooLong), Ok("end".into())];
        assert_eq!(all(input.as_bytes()), expected);
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        let mut lines = Lines::new(io::BufReader::new(io::repeat(b'7')));
        assert_eq!(lines.read().unwrap(), Some(Err(BadLine::TooLong)));
    }
}
