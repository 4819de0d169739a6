//! The move string: column numbers, run together or with separators. Pop Out adds `p3` and `=`.

use crate::rules::{Column, Disc, Game, Move, MoveError, Shape};
use crate::util::text::excerpt;

/// The widest board on which every column is one digit.
const SINGLE_DIGIT_COLUMNS: usize = 9;

/// What a spreadsheet saves in place of a value that it could not work out, in its commonest languages.
#[rustfmt::skip]
pub(super) const ERROR_VALUES: &[&str] = &[
    "#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
    "#CALC!", "#FIELD!", "#BLOCKED!", "#BUSY!", "#CONNECT!", "#UNKNOWN!", "#GETTING_DATA", "#NA",
    "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#N/D", "#N/B",
    "#VALOR!", "#¡VALOR!", "#¡REF!", "#¡DIV/0!", "#VALORE!", "#RIF!", "#WAARDE!",
];

/// What a pop starts with.
pub(super) const POP: [char; 2] = ['p', 'P'];

/// What the leftmost column is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    FromZero = 0,
    #[default]
    FromOne = 1,
}

impl Numbering {
    /// The number of `column`.
    pub const fn number(self, column: Column) -> usize {
        column.index() + self as usize
    }

    /// A move as a move string has it: `3`, `p3` or `=`.
    pub fn write(self, played: Move) -> String {
        match played {
            Move::Drop(column) => self.number(column).to_string(),
            Move::Pop(column) => format!("p{}", self.number(column)),
            Move::Tie => played.to_string(),
        }
    }

    /// The column of this board that has this `number`.
    pub fn column(self, number: usize, shape: Shape) -> Option<Column> {
        let index = number.checked_sub(self as usize)?;
        (index < shape.columns()).then(|| Column::at(index))
    }

    /// The numbers of a board's columns, as in `1 to 7`.
    pub fn range(self, shape: Shape) -> String {
        let first = self as usize;
        format!("{first} to {}", first + shape.columns() - 1)
    }
}

/// A move string that was refused. Its text names the move's number and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct ParseError {
    number: usize,
    pub(super) cause: Cause,
}

impl ParseError {
    /// Which move was refused, counted from 1.
    ///
    /// ```
    /// use connect_four::{notation, rules::Shape};
    ///
    /// let error = notation::parse("4483", Shape::STANDARD).unwrap_err();
    /// assert_eq!(error.move_number(), 3);
    /// ```
    pub const fn move_number(&self) -> usize {
        self.number
    }
}

/// What is wrong with one move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("\"{0}\" is not a column: choose {1}")]
    NotANumber(String, String),
    #[error("column {0} is off the board: choose {1}")]
    OffBoard(String, String),
    #[error("column {0} is off the board: on 10 or more columns, put commas between moves")]
    NeedsSeparators(String),
    #[error("its cell is empty")]
    EmptyCell,
    #[error("a minus sign cannot start a move")]
    Minus,
    #[error(
        "\"{0}\" mixes run-together digits with separators: use one style, and leave out any score"
    )]
    Mixed(String),
    #[error("column {0} is full")]
    Full(String),
    #[error("column {0} has no {1} disc at the bottom to pop")]
    CannotPop(String, Disc),
    #[error("\"{0}\" is a move of Pop Out: use --rules popout")]
    NeedsPopOut(String),
    #[error("a pop needs a column, as in p3")]
    NoColumnToPop,
    #[error("\"{0}\" is not a pop: write p and the column with nothing between them, as in p3")]
    NotAPop(String),
    #[error("\"{0}\" is more than one move: on 10 or more columns, put commas between moves")]
    RunTogether(String),
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// Plays a move string on an empty board of this `shape`.
///
/// Spaces, commas, semicolons, tabs, hyphens and line ends may separate moves. A
/// byte-order mark, blank lines and `#` comment lines are skipped.
pub fn parse(text: &str, shape: Shape) -> Result<Game, ParseError> {
    let lines: Vec<&str> = text.split(['\n', '\r']).filter_map(content).collect();
    let gap = (0..)
        .zip(&lines)
        .find_map(|(at, line)| Some((at, before_empty_cell(line)?)));
    let Some((at, before)) = gap else {
        return read(&lines.join(" "), shape, Numbering::FromOne);
    };
    let known = [&lines[..at], &[before]].concat().join(" ");
    Err(ParseError {
        number: read(known.trim(), shape, Numbering::FromOne)?.ply() + 1,
        cause: Cause::EmptyCell,
    })
}

/// A line without its byte-order mark and padding; `None` for a blank line or a comment.
pub(crate) fn content(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('\u{feff}').trim();
    (!line.is_empty() && !is_comment(line)).then_some(line)
}

/// Whether `text` starts with a `#` that is not that of a spreadsheet's error value.
pub(super) fn is_comment(text: &str) -> bool {
    let cell = text.split(|c| is_separator(c) || "\"|]".contains(c)).next();
    text.starts_with('#') && !cell.is_some_and(|cell| ERROR_VALUES.contains(&cell))
}

/// What comes before the first empty cell of `line`, unless only empty ones follow that.
pub(super) fn before_empty_cell(line: &str) -> Option<&str> {
    let (line, mut start) = (line.trim_end_matches(is_separator), 0);
    // A tab beside a comma is only padding.
    let has_commas = line.contains([',', ';']);
    let delimiters: &[char] = if has_commas { &[',', ';'] } else { &['\t'] };
    for cell in line.split(delimiters).filter(|_| !line.is_empty()) {
        if cell.trim().is_empty() {
            return Some(&line[..start]);
        }
        start += cell.len() + 1;
    }
    None
}

/// Whether `c` stands between the fields of a line.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// Whether `text` is one or more digits.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Plays the moves of one line that holds nothing else.
pub(super) fn read(line: &str, shape: Shape, numbering: Numbering) -> Result<Game, ParseError> {
    let mut game = Game::new(shape);
    if line != "-" {
        play_all(line, &mut game, numbering).map_err(|cause| ParseError {
            number: game.ply() + 1,
            cause,
        })?;
    }
    Ok(game)
}

/// The game's moves in the form that [`parse`] reads back.
pub fn format(game: &Game) -> String {
    format_with(game, Numbering::FromOne)
}

/// As [`format`], with the columns in this `numbering`.
pub(crate) fn format_with(game: &Game, numbering: Numbering) -> String {
    if game.ply() == 0 {
        return "-".to_owned();
    }
    let word = |&played| numbering.write(played);
    let words: Vec<String> = game.moves().iter().map(word).collect();
    words.join(if is_wide(game.shape()) { "," } else { "" })
}

/// Whether some columns take two digits, so that digits cannot run together.
pub(crate) const fn is_wide(shape: Shape) -> bool {
    shape.columns() > SINGLE_DIGIT_COLUMNS
}

/// Reads one move as a player types it. In Pop Out that may also be `p3`, `pop 3`, `=` or `tie`.
pub(crate) fn parse_move(text: &str, shape: Shape) -> Result<Move, Cause> {
    let lower = text.trim().to_lowercase();
    let popped = lower.strip_prefix("pop").or(lower.strip_prefix('p'));
    let is_number = |rest: &&str| !rest.trim().starts_with(char::is_alphabetic);
    let typed = |number: &str| column(number.trim(), shape, Numbering::FromOne);
    match popped.filter(is_number) {
        _ if !shape.has_pops() => typed(text).map(Move::Drop),
        Some("") => Err(Cause::NoColumnToPop),
        Some(number) => typed(number).map(Move::Pop),
        None if matches!(lower.as_str(), "=" | "tie") => Ok(Move::Tie),
        None => typed(text).map(Move::Drop),
    }
}

/// Reads one column number of this board in this `numbering`.
fn column(text: &str, shape: Shape, numbering: Numbering) -> Result<Column, Cause> {
    if !is_digits(text.strip_prefix('-').unwrap_or(text)) {
        return Err(Cause::NotANumber(excerpt(text), numbering.range(shape)));
    }
    let parsed = text.parse().ok();
    let column = parsed.and_then(|number| numbering.column(number, shape));
    column.ok_or_else(|| Cause::OffBoard(excerpt(text), numbering.range(shape)))
}

/// Plays every move of one line, and stops at the first that is wrong.
fn play_all(line: &str, game: &mut Game, numbering: Numbering) -> Result<(), Cause> {
    let mut words = words(line);
    if words.is_empty() && !line.is_empty() {
        let cause = Cause::NotANumber(excerpt(line), numbering.range(game.shape()));
        return Err(cause);
    }
    let run_together = words.len() == 1 && !is_wide(game.shape());
    if run_together && !line.starts_with('-') {
        words = words[0].split_inclusive(|c| !POP.contains(&c)).collect();
    }
    for word in words {
        game.play(legal_move(word, game, numbering)?)?;
    }
    Ok(())
}

/// Splits at separators. A hyphen separates only straight after a move; any other is a sign.
fn words(line: &str) -> Vec<&str> {
    let pieces = line
        .split(is_separator)
        .flat_map(|chunk| chunk.split_inclusive('-'));
    pieces
        .map(|piece| match piece.strip_suffix('-') {
            None | Some("") => piece,
            Some(word) => word,
        })
        .collect()
}

/// Reads one move as it is written in a move string, and checks that it can be made in `game`.
pub(crate) fn legal_move(word: &str, game: &Game, numbering: Numbering) -> Result<Move, Cause> {
    let number = |column| numbering.number(column).to_string();
    let played = one_move(word, game.shape(), numbering)?;
    match game.check(played) {
        Err(MoveError::Full(column)) => Err(Cause::Full(number(column))),
        Err(MoveError::CannotPop(column, side)) => Err(Cause::CannotPop(number(column), side)),
        Err(MoveError::NotPopOut) => Err(Cause::NeedsPopOut(excerpt(word))),
        checked => Ok(checked.map(|()| played)?),
    }
}

/// Reads one move as it is written in a move string. Whether the rules allow it is not checked.
pub(crate) fn one_move(word: &str, shape: Shape, numbering: Numbering) -> Result<Move, Cause> {
    let is_number = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit());
    match word.strip_prefix(POP).filter(is_number) {
        Some(number) => lone_column(number, shape, numbering).map(Move::Pop),
        None if word == "=" => Ok(Move::Tie),
        None if shape.has_pops() && word.starts_with(POP) => Err(Cause::NotAPop(excerpt(word))),
        None => lone_column(word, shape, numbering).map(Move::Drop),
    }
}

/// Whether `word` starts with a digit, and has only what the moves of Pop Out are written with.
pub(super) fn is_move_string(word: &str) -> bool {
    let is_known = |c: char| c.is_ascii_digit() || c == '=' || POP.contains(&c);
    word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(is_known)
}

/// Reads the column of one move, and says so if `word` looks like several.
fn lone_column(word: &str, shape: Shape, numbering: Numbering) -> Result<Column, Cause> {
    let digits = is_digits(word);
    let has_pops = !digits && shape.has_pops() && is_move_string(word);
    match word.len() {
        _ if word == "-" => Err(Cause::Minus),
        _ if has_pops && is_wide(shape) => Err(Cause::RunTogether(excerpt(word))),
        _ if has_pops => Err(Cause::Mixed(excerpt(word))),
        2.. if digits && !is_wide(shape) => Err(Cause::Mixed(excerpt(word))),
        3.. if digits => Err(Cause::NeedsSeparators(excerpt(word))),
        2 if digits && word.starts_with('0') && numbering == Numbering::FromZero => {
            Err(Cause::NeedsSeparators(excerpt(word)))
        }
        _ => column(word, shape, numbering),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game, random_game, shape};
    use crate::util::rng::SeededRng;

    fn refusal(text: &str, shape: Shape) -> String {
        parse(text, shape).unwrap_err().to_string()
    }

    #[test]
    fn every_style_reads_the_same() {
        for text in [
            "4 4 5 3",
            "4,4, 5 ;3,",
            "4\t4-5-3",
            "  4453  ",
            "4\n4\n5\n3\n",
            "\u{feff}# a game\r\n\r\n4453\r\n",
        ] {
            assert_eq!(format(&game(text)), "4453", "{text:?}");
        }
        assert_eq!(format(&game(" - \n")), "-");
    }

    #[test]
    fn refusals_name_the_move_and_the_cause() {
        for (text, start) in [
            ("-4", "move 1: a minus sign"),
            ("4 -4", "move 2: a minus sign"),
            (",,,", "move 1: \",,,\" is not a column"),
            ("4--4", "move 2: a minus sign"),
            ("32164625 11", "move 1: \"32164625\" mixes"),
            ("4 4 53", "move 3: \"53\" mixes"),
            ("44a", "move 3: \"a\" is not a column"),
            ("4\u{1b}", "move 2: \"?\" is not a column"),
            ("448", "move 3: column 8 is off the board"),
            ("40", "move 2: column 0 is off the board"),
            ("4444444", "move 7: column 4 is full"),
            ("71717172", "move 8: the game is already over"),
        ] {
            let message = refusal(text, Shape::STANDARD);
            assert!(message.starts_with(start), "{text}: {message}");
        }
        assert!(refusal("4453", shape(12, 6, 4)).contains("put commas"));
    }

    #[test]
    fn any_game_reads_back() {
        let mut rng = SeededRng::new(2);
        for _ in 0..300 {
            let shape = shape(1 + rng.below(20), 1 + rng.below(8), 4);
            let game = random_game(shape, rng.below(30), &mut rng);
            assert_eq!(parse(&format(&game), shape), Ok(game));
        }
    }

    #[test]
    fn a_typed_column_must_be_on_the_board() {
        let typed = |text| parse_move(text, Shape::STANDARD);
        assert_eq!(typed(" 7 "), Ok(Move::Drop(Column::new(7).unwrap())));
        for text in [
            "Cat",
            "-4",
            "0",
            "8",
            "142",
            "4.0",
            "",
            "99999999999999999999999",
        ] {
            assert!(typed(text).unwrap_err().to_string().contains(text));
        }
    }
}
