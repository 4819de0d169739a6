//! What surrounds a position on a line: comments, quotes, brackets and separators.

/// Quotes, and the character that ends a DOS file.
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '`', '\x1a'];

/// The lines of `text`, whichever way they end.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_terminator('\n');
    lines.flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// A line without its byte-order mark and padding; `None` for a blank line or a comment.
pub fn content(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('\u{feff}').trim();
    (!line.is_empty() && !line.starts_with('#')).then_some(line)
}

/// A line without its comment and quotes; `None` if nothing else is on it.
pub fn bare(line: &str) -> Option<String> {
    let line = content(line).filter(|line| !is_markup(line))?;
    let is_comment = |at: usize| !line[at..].starts_with("#pos=");
    let comment = line.match_indices('#').find(|&(at, _)| is_comment(at));
    let bare = line[..comment.map_or(line.len(), |(at, _)| at)].replace(QUOTES, " ");
    let is_padded_comment = comment.is_some() && fields(&bare).next().is_none();
    content(&bare)
        .filter(|_| !is_padded_comment)
        .map(str::to_owned)
}

/// The text of a line that holds only a comment, which a spreadsheet may have quoted.
pub fn comment(line: &str) -> Option<&str> {
    let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}' || QUOTES.contains(&c);
    line.trim_start_matches(is_padding).strip_prefix('#')
}

/// The text without square brackets, and without round or curly ones around the whole of it.
pub fn without_brackets(text: &str) -> String {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let inner = [('(', ')'), ('{', '}')].into_iter().find_map(inside);
    inner
        .unwrap_or(text)
        .replace(['[', ']'], " ")
        .trim()
        .to_owned()
}

/// Whether `c` stands between the fields of a line.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// The fields of a line, without the empty ones.
pub fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether `text` is one or more digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number, which a spreadsheet may have written as `4.0`.
pub fn whole_number(field: &str) -> Option<&str> {
    let (whole, fraction) = field.split_once('.').unwrap_or((field, ""));
    (is_digits(whole) && fraction.bytes().all(|byte| byte == b'0')).then_some(whole)
}

/// Whether a line only opens a Markdown code block, or names a spreadsheet's separator.
fn is_markup(line: &str) -> bool {
    let language = |rest: &str| rest.chars().all(char::is_alphabetic);
    let separator = |rest: &str| rest.chars().count() <= 1;
    line.strip_prefix("```").is_some_and(language)
        || line.strip_prefix("sep=").is_some_and(separator)
}
