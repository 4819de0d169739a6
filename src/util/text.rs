//! Makes text fit to show: safe from control codes, and broken into lines.

/// How many characters of a refused value an error message repeats.
const EXCERPT_CHARS: usize = 40;
/// The longest word that looks lost on a line of its own.
const STUB_CHARS: usize = 5;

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
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    let mut sentence: String = first.chain(chars).collect();
    if !sentence.ends_with(['.', '!', '?']) {
        sentence.push('.');
    }
    sentence
}

/// Breaks `text` at spaces into lines of at most `width` characters. A longer word is broken too.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_whitespace().flat_map(|word| pieces(word, width)) {
        if !line.is_empty() && line.chars().count() + 1 + word.chars().count() > width {
            lines.push(std::mem::take(&mut line));
        }
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(&word);
    }
    if let Some(above) = lines.last_mut() {
        keep_company(above, &mut line, width);
    }
    lines.push(line);
    lines
}

/// Brings a word down from the line `above`, so that a `last` line is not just a stub such as `4.`.
fn keep_company(above: &mut String, last: &mut String, width: usize) {
    if let Some((rest, word)) = above.rsplit_once(' ')
        && last.chars().count() <= STUB_CHARS
        && word.chars().count() + 1 + last.chars().count() <= width
    {
        *last = format!("{word} {last}");
        above.truncate(rest.len());
    }
}

/// `word` in runs of at most `width` characters.
fn pieces(word: &str, width: usize) -> Vec<String> {
    let chars: Vec<char> = word.chars().collect();
    chars.chunks(width.max(1)).map(String::from_iter).collect()
}

/// Control codes, and the invisible marks that reorder or break the text around them.
fn is_hidden(c: char) -> bool {
    c.is_control()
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
    fn lines_break_between_words() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("in /a/long/path", 7), ["in", "/a/long", "/path"]);
        assert_eq!(wrap("wins in 12.", 7), ["wins", "in 12."]);
        assert_eq!(wrap("", 7), [""]);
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
