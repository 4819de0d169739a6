//! Measures, fits and wraps text by display width: the terminal columns that it takes.
//!
//! Text is measured one grapheme cluster at a time, as ratatui draws it.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The terminal columns that `text` takes.
pub fn display_width(text: &str) -> usize {
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// `text` with spaces after it, up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let spaces = width.saturating_sub(display_width(text));
    format!("{text}{:spaces$}", "")
}

/// The end of `text` on one line, safe to print, in at most `width` columns.
pub fn tail(text: &str, width: usize) -> String {
    let mut used = 0;
    let clusters = text.grapheme_indices(true).rev();
    let fitting = clusters.take_while(|(_, cluster)| {
        used += cluster.width().max(1);
        used <= width
    });
    let start = fitting.last().map_or(text.len(), |(at, _)| at);
    super::printable(&text[start..].replace(char::is_whitespace, " "), usize::MAX)
}

/// `text` if it fits in `width` columns, and otherwise its start and a full stop.
pub fn clipped(text: &str, width: usize) -> String {
    if display_width(text) <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |cluster: &&str| {
        used += cluster.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain(["."]).collect()
}

/// A last line of at most this width is a stub, such as `4.`.
const STUB_WIDTH: usize = 5;

/// Breaks `text` at spaces into lines of at most `width` columns. A longer word is broken too.
///
/// A grapheme cluster is never split, so one that is wider than `width` gets a line of its own.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().flat_map(|word| pieces(word, width)) {
        match lines.last_mut() {
            Some(line) if fit_together(line, word, width) => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    if lines.is_empty() {
        lines.push(String::new());
    }
    // A word moves down from the line above if the last line is a stub.
    if let [.., above, last] = &mut lines[..]
        && let Some((rest, word)) = above.rsplit_once(' ')
        && display_width(last) <= STUB_WIDTH
        && fit_together(word, last, width)
    {
        *last = format!("{word} {last}");
        above.truncate(rest.len());
    }
    lines
}

/// Splits `word` between grapheme clusters into pieces of at most `width` columns.
fn pieces(word: &str, width: usize) -> Vec<&str> {
    let (mut pieces, mut start, mut used) = (Vec::new(), 0, 0);
    for (at, cluster) in word.grapheme_indices(true) {
        if used > 0 && used + cluster.width() > width {
            pieces.push(&word[start..at]);
            (start, used) = (at, 0);
        }
        used += cluster.width();
    }
    pieces.push(&word[start..]);
    pieces
}

/// Whether `left`, a space and `right` fit in `width` columns.
fn fit_together(left: &str, right: &str, width: usize) -> bool {
    display_width(left) + 1 + display_width(right) <= width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_twice() {
        assert_eq!(padded("四目", 6), "四目  ");
        assert_eq!(clipped("四目並", 6), "四目並");
        assert_eq!(clipped("四目並", 4), "四.");
    }

    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use crate::util::rng::SeededRng;

    const FAMILY: &str = "👨\u{200d}👩\u{200d}👧";
    const ACCENTED: &str = "e\u{301}";

    #[test]
    fn lines_break_between_words() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("in /a/long/path", 7), ["in", "/a/long", "/path"]);
        assert_eq!(wrap("", 7), [""]);
    }

    #[test]
    fn a_stub_takes_a_word_from_the_line_above() {
        assert_eq!(wrap("wins in 12.", 7), ["wins", "in 12."]);
        assert_eq!(wrap("wins in 四目", 9), ["wins", "in 四目"]);
        assert_eq!(wrap("wins in 四目並", 9), ["wins in", "四目並"]);
    }

    #[test]
    fn a_wide_character_takes_two_columns() {
        assert_eq!(wrap("四目 並べ", 9), ["四目 並べ"]);
        assert_eq!(wrap("四目 並べ", 8), ["四目", "並べ"]);
        assert_eq!(wrap("四目並べる", 5), ["四目", "並べ", "る"]);
        assert_eq!(wrap("四目", 1), ["四", "目"]);
    }

    #[test]
    fn an_emoji_sequence_stays_whole() {
        assert_eq!(wrap(&FAMILY.repeat(3), 4), [&FAMILY.repeat(2), FAMILY]);
        assert_eq!(wrap("🇯🇵🇫🇷", 3), ["🇯🇵", "🇫🇷"]);
    }

    #[test]
    fn a_combining_mark_takes_no_room_and_stays_with_its_letter() {
        let expected = [&ACCENTED.repeat(3), ACCENTED];
        assert_eq!(wrap(&ACCENTED.repeat(4), 3), expected);
    }

    #[test]
    fn every_line_fits_when_drawn_and_nothing_is_lost() {
        let clusters = ["a", "b", " ", "四", "🔴", "❤\u{fe0f}", FAMILY, ACCENTED];
        let mut rng = SeededRng::new(4);
        for _ in 0..500 {
            let text: String = (0..30).filter_map(|_| rng.pick(&clusters)).collect();
            let width = 2 + rng.below(12);
            let lines = wrap(&text, width);
            for line in &lines {
                let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 1));
                let (end, _) = buffer.set_stringn(0, 0, line, 80, Style::new());
                assert!(usize::from(end) <= width, "{line:?} in {width}");
            }
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
