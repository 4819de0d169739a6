//! Prepares text for display: removes control codes, and breaks it into lines.

#[cfg(feature = "program")]
mod chart;
#[cfg(feature = "program")]
mod width;

#[cfg(feature = "program")]
pub use chart::Chart;
#[cfg(feature = "program")]
pub use width::{clipped, display_width, padded, tail, wrap};

/// How many characters of a refused value an error message repeats.
const EXCERPT_CHARS: usize = 40;

/// At most `limit` characters of `text`, with anything a terminal could act on replaced by `?`.
pub fn printable(text: &str, limit: usize) -> String {
    let safe = |c: char| if is_hidden(c) { '?' } else { c };
    let mut shown: String = text.chars().take(limit).map(safe).collect();
    if text.chars().nth(limit).is_some() {
        shown.push_str("...");
    }
    shown
}

/// The start of a refused value, short and safe enough for an error message.
pub fn excerpt(text: &str) -> String {
    printable(text, EXCERPT_CHARS)
}

/// `text` as a sentence of its own: a capital first, and a full stop last.
pub fn sentence(text: &str) -> String {
    let mut sentence = capitalised(text);
    if !sentence.ends_with(['.', '!', '?']) {
        sentence.push('.');
    }
    sentence
}

/// `text` with a capital first.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// A count with its `noun`, as in `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Control codes, bytes that were not text, and the invisible marks that reorder or break the text around them.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || c == char::REPLACEMENT_CHARACTER
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_never_pass() {
        assert_eq!(excerpt("a\x1b[2J\u{9b}\u{202e}é\n"), "a?[2J??é?");
    }

    #[test]
    fn long_text_is_cut() {
        assert_eq!(printable("abcdef", 3), "abc...");
        assert_eq!(printable("abc", 3), "abc");
    }

    #[test]
    fn a_sentence_gets_its_capital_and_stop() {
        assert_eq!(sentence("column 4 is full"), "Column 4 is full.");
        assert_eq!(sentence("Sure?"), "Sure?");
    }
}
