//! Turns bytes from outside into lines of text, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs::{Decoder, UTF_8};

/// The longest line, in bytes: room for every move of a full 99x99 board, with separators.
pub const MAX_LINE: usize = 65_536;

/// A line that could not be taken as text. The lines after it can still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line is longer than {MAX_LINE} bytes")]
    TooLong,
    #[error("the line is not UTF-8 text")]
    NotUtf8,
}

/// One line without its end, or why it was refused.
pub type Line = Result<String, BadLine>;

/// A source of lines with any line ends, which never holds more than one of them.
pub struct Lines<R> {
    reader: R,
    /// A line is given at its carriage return, so a line feed after that is skipped on the next read.
    after_return: bool,
    /// The rest of an overlong line is skipped on the next read, so that the refusal comes at once.
    overrun: bool,
}

impl<R: BufRead> Lines<R> {
    /// Starts at the reader's next byte.
    pub const fn new(reader: R) -> Self {
        Self {
            reader,
            after_return: false,
            overrun: false,
        }
    }

    /// Waits for the next line; `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let text = |bytes| Some(String::from_utf8(bytes).or(Err(BadLine::NotUtf8)));
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            let after_return = mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                b'\n' | b'\r' if self.overrun => self.overrun = false,
                b'\n' | b'\r' => return Ok(text(line)),
                _ if self.overrun => {}
                _ if line.len() == MAX_LINE => {
                    self.overrun = true;
                    return Ok(Some(Err(BadLine::TooLong)));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line).and_then(text))
    }
}

/// The lines of a file as people save it: in UTF-8, or in UTF-16 with a byte-order mark.
///
/// A byte that is not text becomes U+FFFD, so that it matters only where it is read.
pub fn text_lines(reader: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let mut lines = Lines::new(BufReader::new(Decoded(reader, Some(UTF_8.new_decoder()))));
    std::iter::from_fn(move || lines.read().transpose())
}

/// A reader and its decoder, until the end of input.
///
/// `encoding_rs_io` does not serve: it waits for three bytes, and a script's first line may have two.
struct Decoded<R>(R, Option<Decoder>);

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.1 {
            let bytes = self.0.fill_buf()?;
            let is_last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, out, is_last);
            self.0.consume(read);
            self.1.take_if(|_| is_last);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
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
    fn a_stray_byte_in_a_file_spoils_no_other() {
        let mut lines = text_lines(&b"\xef\xbb\xbf\xe9 \xc3\xa9"[..]);
        assert_eq!(lines.next().unwrap().unwrap().unwrap(), "\u{fffd} é");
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
