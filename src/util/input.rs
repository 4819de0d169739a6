//! Turns bytes from outside into text: lines of any length in bounded memory, and whole files.

use std::io::{self, BufRead, Chain, Cursor, Read};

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

/// Makes a UTF-16 code unit of two bytes.
type ByteOrder = fn([u8; 2]) -> u16;

/// As [`Lines`], for text as people save it: in UTF-8 or UTF-16, with any line ends.
///
/// Latin-1 is taken where it cannot change a line's meaning: after a `#`, and as a no-break space.
pub struct TextLines<R> {
    reader: Chain<Cursor<Vec<u8>>, R>,
    utf16: Option<ByteOrder>,
    /// A line is given at its carriage return, so a line feed after that is skipped on the next read.
    after_return: bool,
    /// The rest of an overlong line is skipped on the next read.
    overrun: bool,
}

impl<R: BufRead> TextLines<R> {
    /// Waits for the bytes that show the encoding, which are no more than a first line has.
    pub fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut start)?;
        if start.contains(&0) {
            reader.by_ref().take(2).read_to_end(&mut start)?;
        }
        Ok(Self {
            utf16: byte_order(&start),
            reader: Cursor::new(start).chain(reader),
            after_return: false,
            overrun: false,
        })
    }

    /// Waits for the next line; `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let mut units = Vec::new();
        while let Some(unit) = self.unit()? {
            let after_return = std::mem::replace(&mut self.after_return, unit == 0x0d);
            match unit {
                0x0a if after_return => {}
                0x0a | 0x0d if self.overrun => self.overrun = false,
                0x0a | 0x0d => return Ok(Some(self.text(&units))),
                _ if self.overrun => {}
                _ if units.len() == MAX_LINE => {
                    self.overrun = true;
                    return Ok(Some(Err(BadLine::TooLong)));
                }
                _ => units.push(unit),
            }
        }
        Ok((!units.is_empty()).then(|| self.text(&units)))
    }

    /// The next byte, or in UTF-16 the next code unit. Half a unit is a replacement character.
    fn unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = self.reader.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else {
            return Ok(None);
        };
        Ok(Some(match self.utf16 {
            None => first.into(),
            Some(order) => {
                (bytes.next().transpose()?).map_or(0xfffd, |second| order([first, second]))
            }
        }))
    }

    /// The line that has these `units`.
    fn text(&self, units: &[u16]) -> Line {
        if self.utf16.is_some() {
            return Ok(String::from_utf16_lossy(units));
        }
        let bytes = Vec::from_iter(units.iter().map(|&unit| unit as u8));
        let before_comment = bytes.split(|&byte| byte == b'#').next().unwrap_or_default();
        let mut stray = before_comment
            .utf8_chunks()
            .flat_map(|chunk| chunk.invalid());
        match stray.all(|&byte| byte == 0xa0) {
            true => Ok(decode_utf8(&bytes)),
            false => Err(BadLine::NotUtf8),
        }
    }
}

/// The byte order of text that starts with `bytes`, if a mark or zero bytes show it to be UTF-16.
fn byte_order(bytes: &[u8]) -> Option<ByteOrder> {
    match bytes {
        [0xff, 0xfe, ..] | [_, 0] | [_, 0, _, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _] | [0, _, 0, _, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// The text of a file: UTF-16 where a byte-order mark or zero bytes show it, and otherwise UTF-8.
///
/// A byte that is not UTF-8 is taken as Latin-1, which keeps an old editor's comments readable.
pub fn decode(bytes: &[u8]) -> String {
    let Some(unit) = byte_order(bytes) else {
        return decode_utf8(bytes);
    };
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units) + &decode_utf8(odd)
}

/// UTF-8, with Latin-1 for the bytes that are not.
fn decode_utf8(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks().flat_map(|chunk| {
        let stray = chunk.invalid().iter().copied().map(char::from);
        chunk.valid().chars().chain(stray)
    });
    chunks.collect()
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
        assert_eq!(decode(b"\xef\xbb\xbf\xe9 \xc3\xa9"), "\u{feff}é é");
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
