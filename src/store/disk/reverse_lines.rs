//! Reads a file's lines from the last to the first, in bounded memory.

use std::io::{self, Read, Seek, SeekFrom};

use super::file::MAX_BYTES;

/// How much is read at a time.
const CHUNK: u64 = 64 * 1024;

/// The lines of the first bytes of a file, backwards.
pub struct ReverseLines<R> {
    file: R,
    /// Where in the file `buffer` starts.
    start: u64,
    /// What has been read, and not yet given out.
    buffer: Vec<u8>,
}

impl<R: Read + Seek> ReverseLines<R> {
    /// Starts `end` bytes into `file`.
    pub const fn new(file: R, end: u64) -> Self {
        Self {
            file,
            start: end,
            buffer: Vec::new(),
        }
    }

    /// How many bytes lie before the last line given out.
    pub const fn unread(&self) -> u64 {
        self.start + self.buffer.len() as u64
    }

    /// The line before, without its end. One past the limit is cut to a byte more than the limit.
    pub fn previous(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            if let Some(end) = self.buffer.iter().rposition(|&byte| byte == b'\n') {
                let line = self.buffer.split_off(end + 1);
                self.buffer.pop();
                return Ok(Some(cut(line)));
            }
            if self.start == 0 {
                let line = cut(std::mem::take(&mut self.buffer));
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            self.read_more()?;
        }
    }

    /// Puts the chunk before the buffer in front of it.
    fn read_more(&mut self) -> io::Result<()> {
        let length = self.start.min(CHUNK);
        self.start -= length;
        let mut chunk = vec![0; length as usize];
        self.file.seek(SeekFrom::Start(self.start))?;
        self.file.read_exact(&mut chunk)?;
        chunk.append(&mut cut(std::mem::take(&mut self.buffer)));
        self.buffer = chunk;
        Ok(())
    }
}

/// As much of a line as shows that it is too long.
fn cut(mut line: Vec<u8>) -> Vec<u8> {
    line.truncate(MAX_BYTES + 1);
    line
}
