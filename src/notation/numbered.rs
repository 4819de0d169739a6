//! Moves with move numbers between them: `1. 4 4 2. 5 3`.

use super::error::ReadError;
use super::line;
use crate::util::text::excerpt;

/// Whether `text` starts with a move number.
pub fn is_numbered(text: &str) -> bool {
    let is_numbers_alone = || line::fields(text).all(|field| field.ends_with('.'));
    line::fields(text).next().and_then(move_number).is_some() && !is_numbers_alone()
}

/// The moves of a numbered text. The numbers are checked, since a gap means that moves are missing.
pub fn moves(text: &str) -> Result<String, ReadError> {
    let mut turns: Vec<(&str, Vec<&str>)> = Vec::new();
    for field in line::fields(text) {
        let (number, rest) = move_number(field).unwrap_or(("", field));
        if !number.is_empty() {
            turns.push((number, Vec::new()));
        }
        if let Some((_, moves)) = turns.last_mut() {
            moves.extend(rest.split_terminator('-'));
        }
    }
    let each = turns
        .first()
        .map_or(1, |(_, moves)| moves.len().clamp(1, 2));
    for (due, (number, moves)) in (1..).zip(&turns) {
        let fits = moves.len() == each || due == turns.len() && moves.len() < each;
        if number.parse() != Ok(due) || !fits || moves.contains(&"") {
            let turn = format!("{number}. {}", moves.join(" "));
            return Err(ReadError::MoveNumbers(excerpt(&turn)));
        }
    }
    Ok(Vec::from_iter(turns.into_iter().flat_map(|(_, moves)| moves)).join(" "))
}

/// The move number that a field starts with, and the rest. `1.5` is a fraction, and has none.
fn move_number(field: &str) -> Option<(&str, &str)> {
    let (number, rest) = field.split_once(['.', ')'])?;
    let stands_apart = rest.is_empty() || rest.starts_with(char::is_alphabetic);
    (line::is_digits(number) && stands_apart).then_some((number, rest))
}
