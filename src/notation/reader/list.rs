//! A list of moves: in numbers or letters, with move numbers, in a link, or before a label.

use super::error::{LetterFault, ReadError};
use super::line;
use crate::notation::moves::{self, POP, is_digits, is_move_string, is_separator, is_wide};
use crate::notation::{Cause, Numbering};
use crate::rules::{Game, Shape};
use crate::util::text::excerpt;

/// The columns that have a letter.
pub const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

/// What may come before the moves in a link.
const LINK_KEYS: [&str; 3] = ["?pos=", "&pos=", "#pos="];

/// Reads moves as numbers or as letters, with or without move numbers.
pub fn read(text: &str, shape: Shape, numbering: Numbering) -> Result<Game, ReadError> {
    if let Some(field) = line::fields(text).find(|field| is_rounded(field)) {
        return Err(ReadError::Rounded(excerpt(field)));
    }
    let is_numbered = line::fields(text).next().and_then(move_number).is_some()
        && !line::fields(text).all(|field| field.ends_with('.'));
    let text = match is_numbered {
        true => without_move_numbers(text)?,
        false => without_decimals(text),
    };
    let first = line::fields(&text).next().unwrap_or_default();
    if !shape.has_pops() && first.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return read_letters(&text, shape);
    }
    moves::read(&text, shape, numbering).map_err(|error| match &error.cause {
        Cause::OffBoard(word, _) if word == "0" => ReadError::ColumnZero(error),
        _ => error.into(),
    })
}

/// Whether `field` is a long number as a spreadsheet shortens it, such as `4.45332E+11`.
fn is_rounded(field: &str) -> bool {
    let field = field.to_uppercase();
    field
        .split_once("E+")
        .is_some_and(|(_, power)| is_digits(power) && line::whole_number(&field).is_none())
}

/// The text with `4` for each `4.0`. One in which only some fields end in a point is left alone.
fn without_decimals(text: &str) -> String {
    let is_move_number = |field: &str| field.ends_with('.');
    let is_mixed =
        line::fields(text).any(is_move_number) && !line::fields(text).all(is_move_number);
    let numbers: Option<Vec<String>> = line::fields(text).map(line::whole_number).collect();
    match numbers {
        Some(numbers) if !numbers.is_empty() && !is_mixed => numbers.join(" "),
        _ => text.to_owned(),
    }
}

/// The moves of a numbered text. The numbers are checked, since a gap means that moves are missing.
fn without_move_numbers(text: &str) -> Result<String, ReadError> {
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
    (is_digits(number) && stands_apart).then_some((number, rest))
}

/// Plays the moves in `text`, which are letters.
fn read_letters(text: &str, shape: Shape) -> Result<Game, ReadError> {
    let words = Vec::from_iter(line::fields(text).flat_map(|field| field.split_terminator('-')));
    let mut game = Game::new(shape);
    for word in &words {
        let played = play_word(word, words.len() == 1, &mut game);
        played.map_err(|fault| ReadError::Letters(game.ply() + 1, fault))?;
    }
    Ok(game)
}

/// Plays the moves of one word. Letters without rows may run together only if it stands `alone`.
fn play_word(word: &str, alone: bool, game: &mut Game) -> Result<(), LetterFault> {
    if !alone && word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(LetterFault::Mixed(excerpt(word)));
    }
    let mut start = 0;
    for (next, c) in word.char_indices().skip(1) {
        if !c.is_ascii_digit() {
            play_letter(&word[start..next], game)?;
            start = next;
        }
    }
    play_letter(&word[start..], game)
}

/// Plays one letter, and checks the row after it if there is one.
fn play_letter(name: &str, game: &mut Game) -> Result<(), LetterFault> {
    let mut columns = ALPHABET.chars().zip(game.shape().each_column());
    let last = columns.clone().last().map_or('a', |(letter, _)| letter);
    let (_, column) = columns
        .find(|(letter, _)| name.starts_with([*letter, letter.to_ascii_uppercase()]))
        .ok_or_else(|| LetterFault::NotAColumn(excerpt(name), last))?;
    let (row, landed) = (&name[1..], game.play(column)?.row + 1);
    if !row.is_empty() && row.parse() != Ok(landed) {
        game.undo();
        return Err(LetterFault::WrongRow(excerpt(name), landed));
    }
    Ok(())
}

/// Whether `text` holds a link, with moves or without.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || LINK_KEYS.iter().any(|key| text.contains(key))
}

/// The move string in a link. Nothing is fetched.
pub fn link_moves(text: &str) -> Result<String, ReadError> {
    let text = text.trim_matches(is_separator);
    if let Some((_, rest)) = text.split_once(char::is_whitespace) {
        return Err(ReadError::AfterLink(excerpt(rest.trim())));
    }
    let value = LINK_KEYS.iter().find_map(|key| text.split_once(key));
    let (_, value) = value.ok_or(ReadError::NoMovesInLink)?;
    let moves = value.split(['&', '>', ')', ']']).next().unwrap_or_default();
    let commas = moves.replace("%2C", ",").replace("%2c", ",");
    Ok(commas.replace("%20", " "))
}

/// The line without its last field.
pub fn strip_label(line: &str) -> Result<&str, ReadError> {
    let (position, ..) = split_last(line).ok_or(ReadError::NoLabel)?;
    Ok(position)
}

/// Refuses a line whose last field looks like a label, which would otherwise be played as a move.
pub fn refuse_label(line: &str, shape: Shape) -> Result<(), ReadError> {
    let line = line::without_brackets(line);
    match split_last(&line) {
        Some((moves, gap, last)) if is_label(moves, gap, last, shape) => {
            Err(ReadError::MaybeLabel(excerpt(last)))
        }
        _ => Ok(()),
    }
}

/// Whether the field `last`, which follows `moves` and a `gap`, looks like a label.
fn is_label(moves: &str, gap: &str, last: &str, shape: Shape) -> bool {
    let is_one_move = |piece: &str| !piece.trim().contains(|c| is_separator(c) || c == '-');
    let is_comma_list = moves.contains(',') && moves.split(',').all(is_one_move);
    let stands_apart = is_one_field(moves, last, shape) || is_comma_list && gap.trim().is_empty();
    if !shape.has_pops() {
        return stands_apart;
    }
    let count = last.strip_prefix(['W', 'L', 'w', 'l']);
    let is_value = last.eq_ignore_ascii_case("draw") || last == "?" || count.is_some_and(is_digits);
    let is_move = last == "=" || last.starts_with(POP) || moves.ends_with(POP);
    let has_pops = is_move_string(moves) && !is_digits(moves);
    is_value || !is_move && (has_pops || stands_apart)
}

/// What comes before the last field, the separator, and that field; `None` for fewer than two.
fn split_last(line: &str) -> Option<(&str, &str, &str)> {
    let line = line.trim_end_matches(is_separator);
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
