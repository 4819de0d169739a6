//! Standard output, a frame at a time, in the colour codes that the terminal knows.

use std::io::{self, Write};
use std::mem;

use crate::ui::Colours;

/// Holds a frame back, so that it reaches the terminal in one write.
pub struct Output {
    frame: Vec<u8>,
    colours: Colours,
}

impl Output {
    /// The output for a terminal with these `colours`.
    pub const fn new(colours: Colours) -> Self {
        Self {
            frame: Vec::new(),
            colours,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = mem::take(&mut self.frame);
        if self.colours == Colours::Basic {
            frame = with_basic_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}

/// Rewrites the 16 named colours, which crossterm sends as entries of the table of 256.
fn with_basic_codes(frame: &str) -> String {
    let rewrite = |piece: &str| {
        let end = piece.find(|next: char| !next.is_ascii_digit() && next != ';')?;
        let (numbers, rest) = piece.split_at(end);
        rest.starts_with('m').then(|| basic_numbers(numbers) + rest)
    };
    let mut pieces = frame.split("\x1b[");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result += "\x1b[";
        result += rewrite(piece).as_deref().unwrap_or(piece);
    }
    result
}

/// The numbers of one style code, with `38;5;N` and `48;5;N` in their basic form.
fn basic_numbers(numbers: &str) -> String {
    let all: Vec<u8> = numbers
        .split(';')
        .map(|text| text.parse().unwrap_or(0))
        .collect();
    let (mut rest, mut basic) = (&all[..], Vec::new());
    loop {
        let (number, used) = match *rest {
            [layer @ (38 | 48), 5, colour @ ..8, ..] => (layer - 8 + colour, 3),
            [layer @ (38 | 48), 5, colour @ 8..16, ..] => (layer + 52 + (colour - 8), 3),
            [other, ..] => (other, 1),
            [] => return basic.join(";"),
        };
        basic.push(number.to_string());
        rest = &rest[used..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colour_codes_change() {
        assert_eq!(
            with_basic_codes("1m\x1b[38;5H\x1b[38;5;9;48;5;4m38;5;1m\x1b[39;48;5;15m\x1b[?25l"),
            "1m\x1b[38;5H\x1b[91;44m38;5;1m\x1b[39;107m\x1b[?25l"
        );
    }
}
