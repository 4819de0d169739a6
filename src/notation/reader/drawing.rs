//! A grid drawn over several lines, top row first, in letters, digits, emoji or their codes.

use super::board::{Board, First};
use super::{ReadError, line};
use crate::rules::{Disc, Shape};
use crate::util::text::excerpt;

/// The marks for an empty cell. Blue is a player's colour where another mark is the empty one.
const EMPTY: [char; 12] = [
    '.', '·', '_', '-', '0', '⚪', '⚫', '⬜', '⬛', '🟦', '◯', BLUE,
];
/// The blue circle.
const BLUE: char = '🔵';
/// Each way to mark the two sides, and what it says of who moved first.
const SIDES: [([char; 2], First); 7] = [
    (['R', 'Y'], First::MoreOrRed),
    (['X', 'O'], First::MoreOrAsk),
    (['1', '2'], First::Red),
    (['🔴', '🟡'], First::MoreOrRed),
    (['🟥', '🟨'], First::MoreOrRed),
    (['🔴', BLUE], First::MoreOrRed),
    (['🟥', '🟦'], First::MoreOrRed),
];

/// The colour in a code such as `:red_circle:` or `:large_red_square:`, and its circle and square.
const COLOURS: [(&str, [char; 2]); 5] = [
    ("red", ['🔴', '🟥']),
    ("yellow", ['🟡', '🟨']),
    ("blue", [BLUE, '🟦']),
    ("white", ['⚪', '⬜']),
    ("black", ['⚫', '⬛']),
];

/// The codes of the keycaps from 0 up.
const KEYCAPS: [&str; 10] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];
/// The upright lines of a frame.
const BARS: [char; 3] = ['|', '│', '║'];

/// The marks of one row, from the left.
pub type Row = Vec<char>;

/// The marks on a line, if it is a row of a grid. It may have any length.
pub fn row(line: &str, shape: Shape) -> Option<Row> {
    let line = line
        .strip_prefix("row ")
        .map_or(line, |rest| rest.trim_start_matches(char::is_numeric));
    let holes = Vec::from_iter(line.trim().split(BARS));
    let marks: Row = match holes[..] {
        ["", ref holes @ .., ""] if holes.len() > 1 => holes
            .iter()
            .flat_map(|hole| symbols(if hole.trim().is_empty() { "." } else { hole }))
            .collect(),
        _ => symbols(line),
    };
    let is_mark = |mark| EMPTY.contains(mark) || SIDES.iter().any(|(pair, _)| pair.contains(mark));
    let may_be_move = |&mark: &char| mark.is_ascii_alphabetic() || mark == '-';
    let fits = match marks.iter().any(char::is_ascii_digit) {
        // Digits are moves unless they are in a frame.
        true => holes.len() > 1 && !is_column_names(line, marks.len()),
        // Letters and hyphens alone may be moves, unless there is one for each column.
        false => marks.len() == shape.columns() || !marks.iter().all(may_be_move),
    };
    (fits && marks.iter().all(is_mark) && line != "-" && !line.contains("--")).then_some(marks)
}

/// A row of digits with no frame: a later one of a grid that `is_open`, or else the zeros that no game could be.
pub fn digits(line: &str, shape: Shape, is_open: bool) -> Option<Row> {
    let digit = |field| {
        let digit = line::whole_number(field)?.parse().ok();
        digit.filter(|it| "012".contains(*it))
    };
    let row: Row = line::fields(line).map(digit).collect::<Option<_>>()?;
    let is_top = row.iter().all(|&mark| mark == '0') && row.len() > shape.rows().max(1);
    (row.len() == shape.columns() && (is_open || is_top)).then_some(row)
}

/// Whether a line is only a level part of a frame, such as `+---+---+`.
pub fn is_frame(line: &str) -> bool {
    let is_part = |c| matches!(c, '+' | '-' | '=' | '|' | ':' | ' ' | '─'..='╿');
    let is_ruled = line.chars().all(is_part) && line.contains(['-', '=', '─', '═']);
    is_ruled && line.chars().count() > 3 && !line.contains("- -")
}

/// Whether a line names the columns in order, by numbers from 0 or 1 or by letters.
pub fn is_column_names(line: &str, columns: usize) -> bool {
    let names = String::from_iter(symbols(line.strip_prefix("column").unwrap_or(line)));
    let from = |first| String::from_iter((first..first + columns).map(|n: usize| n.to_string()));
    names == from(1) || names == from(0) || names.chars().eq(('A'..='Z').take(columns))
}

/// The board in a text; `None` if no line is a row. Sentences, such as a prompt, are passed over.
pub fn read(lines: &[String], shape: Shape) -> Option<Result<Board, ReadError>> {
    let rows = Vec::from_iter(lines.iter().filter_map(|line| row(line, shape)));
    let columns = rows.first()?.len();
    let belongs = |line: &str| {
        let is_known = row(line, shape).is_some() || is_frame(line) || is_sentence(line);
        is_known || is_column_names(line, columns)
    };
    Some(match lines.iter().find(|line| !belongs(line)) {
        Some(stray) => Err(ReadError::NotARow(excerpt(stray))),
        None => board(&rows, shape),
    })
}

/// The board that has these `rows`, the top one first.
pub fn board(rows: &[Row], shape: Shape) -> Result<Board, ReadError> {
    let columns = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != columns) {
        return Err(ReadError::RaggedGrid);
    }
    if (columns, rows.len()) != (shape.columns(), shape.rows()) {
        return Err(ReadError::GridSize(columns, rows.len(), shape));
    }
    let marks = rows.concat();
    let sides = SIDES.iter().find(|it| has_one_empty_mark(&marks, &it.0));
    let (pair, first) = sides.ok_or(ReadError::MixedMarks)?;
    let disc = |mark| pair.iter().position(|side| side == mark).map(Disc::after);
    let cells = Vec::from_iter(marks.iter().map(disc));
    Ok(Board::from_top(shape, &cells, *first))
}

/// Whether all the `marks` besides those of the two `sides` are the same mark for an empty cell.
fn has_one_empty_mark(marks: &[char], sides: &[char; 2]) -> bool {
    let mut others = marks.iter().filter(|mark| !sides.contains(mark));
    others
        .next()
        .is_none_or(|empty| EMPTY.contains(empty) && others.all(|mark| mark == empty))
}

/// The characters of a line in capitals, without spaces, commas, bars, brackets and emoji modifiers.
fn symbols(line: &str) -> Row {
    let is_padding = |c: &char| {
        c.is_whitespace() || BARS.contains(c) || ",;[]()\u{fe0e}\u{fe0f}\u{20e3}".contains(*c)
    };
    let piece = |text: &str| {
        emoji(text)
            .filter(|_| line.contains(':'))
            .map_or_else(|| text.to_ascii_uppercase(), String::from)
    };
    let text: String = line.split(':').map(piece).collect();
    text.chars().filter(|c| !is_padding(c)).collect()
}

/// The emoji that a chat writes as `code` between colons. A keycap gives its digit.
fn emoji(code: &str) -> Option<char> {
    let has = |word: &str| code.split('_').any(|it| it == word);
    let form = ["circle", "square"].into_iter().position(has);
    let colour = COLOURS.iter().find(|(name, _)| has(name));
    let keycap = ('0'..='9').zip(KEYCAPS).find(|&(_, name)| name == code);
    let digit = keycap.map(|(digit, _)| digit);
    digit.or(colour.zip(form).map(|((_, forms), form)| forms[form]))
}

/// Whether a line is words for people, such as `Red, choose a column (1-7):`.
fn is_sentence(line: &str) -> bool {
    let is_word = |field: &str| field.len() > 2 && field.chars().all(char::is_alphabetic);
    line.starts_with(char::is_uppercase)
        && line.contains([':', '.', '!', '?'])
        && line::fields(line).any(is_word)
}
