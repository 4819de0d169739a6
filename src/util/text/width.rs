//! Measures and fits text by display width: the terminal columns that it takes.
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
    let fitting = text
        .grapheme_indices(true)
        .rev()
        .take_while(|(_, cluster)| {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_twice() {
        assert_eq!(padded("四目", 6), "四目  ");
        assert_eq!(clipped("四目並", 6), "四目並");
        assert_eq!(clipped("四目並", 4), "四.");
    }
}
