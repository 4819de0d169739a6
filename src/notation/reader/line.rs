//! What surrounds a position on a line: comments, quotes, brackets and separators.

use super::error::ReadError;
use crate::notation::moves::{
    ERROR_VALUES, before_empty_cell, content, is_comment, is_digits, is_separator,
};

/// Quotes, and the character that ends a DOS file.
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '`', '\x1a'];

/// What data tools write in place of a value that they do not have.
const MISSING: [&str; 9] = [
    "NaN", "nan", "NA", "N/A", "n/a", "null", "NULL", "None", "inf",
];

/// The lines of `text`, whichever way they end.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_terminator('\n');
    lines.flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// A line without its comment and quotes; `None` if nothing else is on it but empty cells.
pub fn bare(line: &str) -> Option<String> {
    let line = content(line).filter(|line| !is_markup(line))?;
    // A spreadsheet is made to keep a long number as text by the formula `="4453"`.
    let line = line.strip_prefix("=\"").unwrap_or(line);
    let bare = line[..comment_at(line).unwrap_or(line.len())].replace(QUOTES, " ");
    fields(&bare).next()?;
    Some(bare.trim().to_owned())
}

/// Where the comment of `line` starts. The `#` of a link starts none.
pub fn comment_at(line: &str) -> Option<usize> {
    let mut places = line.match_indices('#').map(|(at, _)| at);
    places.find(|&at| is_comment(&line[at..]) && !line[at..].starts_with("#pos="))
}

/// Refuses a bare line with a cell that holds no value, since passing over it would change the game.
pub fn check_cells(line: &str) -> Result<(), ReadError> {
    if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(ReadError::NotText);
    }
    let line = without_brackets(line);
    let mut numbered = (1..).zip(fields(&line));
    let unreadable = numbered.find(|(_, it)| ERROR_VALUES.contains(it) || MISSING.contains(it));
    match (before_empty_cell(&line), unreadable) {
        (Some(before), _) => Err(ReadError::EmptyCell(fields(before).count() + 1)),
        (_, Some((number, value))) => Err(ReadError::ErrorValue(number, value.to_owned())),
        _ => Ok(()),
    }
}

/// The list alone, where `text` is an array as numpy shows one: `array([[0, 0], [1, 2]], dtype=int8)`.
pub fn without_array_name(text: &str) -> &str {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == '.');
    match (text.find("(["), text.rfind(']')) {
        (Some(start), Some(end)) if start < end && is_name(&text[..start]) => {
            &text[start + 1..=end]
        }
        _ => text,
    }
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
    let bare = inner.unwrap_or(text).replace(['[', ']'], " ");
    bare.trim().to_owned()
}

/// The fields of a line, without the empty ones.
pub fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// The digits of a whole number, which a spreadsheet may have written as `4.0`, or in full as `4.453E+03`.
pub fn whole_number(field: &str) -> Option<String> {
    let field = field.to_uppercase();
    let (number, power) = field.split_once("E+").unwrap_or((&field, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (shifted, rest) = fraction.split_at_checked(power.parse().ok()?)?;
    let digits = format!("{whole}{shifted}");
    (is_digits(&digits) && rest.bytes().all(|byte| byte == b'0')).then_some(digits)
}

/// Whether a line only opens a Markdown code block, or names a spreadsheet's separator.
pub fn is_markup(line: &str) -> bool {
    let language = |rest: &str| rest.chars().all(char::is_alphabetic);
    let separator = |rest: &str| rest.chars().count() <= 1;
    line.strip_prefix("```").is_some_and(language)
        || line.strip_prefix("sep=").is_some_and(separator)
}
