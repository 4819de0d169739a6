//! A link with the moves in `pos=`. Nothing is fetched.

use super::error::ReadError;
use super::line::is_separator;
use crate::util::text::excerpt;

/// What may come before the moves.
const KEYS: [&str; 3] = ["?pos=", "&pos=", "#pos="];

/// Whether `text` holds a link, with moves or without.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || KEYS.iter().any(|key| text.contains(key))
}

/// The move string in a link.
pub fn moves(text: &str) -> Result<String, ReadError> {
    let text = text.trim_matches(is_separator);
    if let Some((_, rest)) = text.split_once(char::is_whitespace) {
        return Err(ReadError::AfterLink(excerpt(rest.trim())));
    }
    let value = KEYS.iter().find_map(|key| text.split_once(key));
    let (_, value) = value.ok_or(ReadError::NoMovesInLink)?;
    let moves = value.split(['&', '>', ')', ']']).next().unwrap_or_default();
    Ok(moves
        .replace("%2C", ",")
        .replace("%2c", ",")
        .replace("%20", " "))
}
