//! The score or label with which a line of a data set ends.

use super::columns::{POP, is_move_string, is_wide};
use super::error::ReadError;
use super::line::{self, is_digits, is_separator};
use crate::rules::Shape;
use crate::util::text::excerpt;

/// The line without its last field.
pub fn strip(line: &str) -> Result<&str, ReadError> {
    let (position, ..) = split(line).ok_or(ReadError::NoLabel)?;
    Ok(position)
}

/// Refuses a line whose last field looks like a label, which would otherwise be played as a move.
pub fn refuse(line: &str, shape: Shape) -> Result<(), ReadError> {
    let line = line::without_brackets(line);
    match split(&line) {
        Some((moves, gap, last)) if is_label(moves, gap, last, shape) => {
            Err(ReadError::MaybeLabel(excerpt(last)))
        }
        _ => Ok(()),
    }
}

/// Whether the field `last`, which follows `moves` and a `gap`, looks like a label.
fn is_label(moves: &str, gap: &str, last: &str, shape: Shape) -> bool {
    if !shape.is_pop_out() {
        return is_one_field(moves, last, shape) || is_comma_list(moves, gap);
    }
    let is_value = last.eq_ignore_ascii_case("draw")
        || last == "?"
        || last
            .strip_prefix(['W', 'L', 'w', 'l'])
            .is_some_and(is_digits);
    let is_move = last == "=" || last.starts_with(POP) || moves.ends_with(POP);
    let has_pops = is_move_string(moves) && !is_digits(moves);
    is_value
        || !is_move && (has_pops || is_one_field(moves, last, shape) || is_comma_list(moves, gap))
}

/// What comes before the last field, the separator, and that field; `None` for fewer than two.
fn split(line: &str) -> Option<(&str, &str, &str)> {
    let line = line.trim_matches(is_separator);
    let (_, last) = line.rsplit_once(is_separator)?;
    let start = &line[..line.len() - last.len()];
    let before = start.trim_end_matches(is_separator);
    Some((before, &start[before.len()..], last))
}

/// Whether `moves` is one field that holds a whole position, so that `last` cannot be a move.
fn is_one_field(moves: &str, last: &str, shape: Shape) -> bool {
    let longest_column = if is_wide(shape) { 2 } else { 1 };
    let is_letters = moves.bytes().all(|byte| byte.is_ascii_alphabetic());
    moves == "-"
        || is_digits(moves) && (moves.len() > longest_column || last.starts_with(['-', '?']))
        || is_letters && !last.starts_with(char::is_alphabetic)
}

/// Whether only commas separate `moves`, and the `gap` after them is white space.
fn is_comma_list(moves: &str, gap: &str) -> bool {
    let is_one_move = |piece: &str| !piece.trim().contains(|c| is_separator(c) || c == '-');
    gap.trim().is_empty() && moves.contains(',') && moves.split(',').all(is_one_move)
}
