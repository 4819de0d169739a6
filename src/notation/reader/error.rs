//! Why the reader refused some text.

use crate::notation::{Cause, ParseError};
use crate::rules::{MoveError, Shape, ShapeError};
use crate::util::input::BadLine;

/// A refusal. Its text names the cause, and the option that settles it if one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("the comments name more than one board")]
    TwoBoards,

    #[error(transparent)]
    Columns(#[from] ParseError),
    #[error("{0}, or use --zero-based if the columns count from 0")]
    ColumnZero(ParseError),
    #[error("move {0}: {1}")]
    Letters(usize, LetterFault),
    #[error("the move numbers must count up from 1, with one move after each or two: see \"{0}\"")]
    MoveNumbers(String),
    #[error("the link has no moves in pos=")]
    NoMovesInLink,
    #[error("\"{0}\" follows the link: use --labelled if it is a score or a label")]
    AfterLink(String),
    #[error("a bracket or a quote is not closed")]
    Unclosed,
    #[error("a bracket is closed that was not opened")]
    Unopened,
    #[error(
        "the line is not UTF-8 text: save it as plain text or CSV, in UTF-8 or in UTF-16 with a byte-order mark"
    )]
    NotText,
    #[error("cell {0} is empty")]
    EmptyCell(usize),
    #[error("cell {0} is a spreadsheet's error value, {1}")]
    ErrorValue(usize, String),
    #[error("a spreadsheet has rounded the moves to {0}: format their cells as text")]
    Rounded(String),
    #[error("\"{0}\" is not moves, and as a header it has no column named moves")]
    Header(String),
    #[error("the row has more cells than the {0} of its header: put quotes round a list of moves")]
    LongRow(usize),
    #[error("the row's cell for the moves is empty: write - for the empty board")]
    NoMoves,
    #[error("cell {0} is \"{1}\", and not b, x or o")]
    NotAMark(usize, String),
    #[error(
        "the cell \"{0}\" is not one list of moves: write them all in one style, with no mark between thousands"
    )]
    NotOneList(String),
    #[error("the table has a header and no rows")]
    NoRows,
    #[error("it holds more than one game")]
    Many,
    #[error("this is not valid JSON: {0}")]
    BadJson(String),
    #[error("this JSON is neither an episode of ConnectX nor an object with a \"board\"")]
    OtherJson,
    #[error("the \"board\" of this JSON is not a list of 0, 1 and 2")]
    JsonBoard,
    #[error("the board of step {0} in this JSON does not follow from the one before")]
    Step(usize),
    #[error("the comment says that {0} moves were given, but there are only {1}")]
    Given(usize, usize),
    #[error(
        "\"{0}\" may be a move or a score: use --labelled to pass over it, \
         or write all the moves in one style"
    )]
    MaybeLabel(String),
    #[error("--labelled needs a position and then a score or a label, but the line has one field")]
    NoLabel,

    #[error("the list has {0} cells, but {1} has {cells}: name its board with --size", cells = .1.cells())]
    CellCount(usize, Shape),
    #[error("the list has a row of {0} cells, but the board is {1}: name its board with --size")]
    RowLength(usize, Shape),
    #[error(
        "the list is both a board and a game: leave out --zero-based for the board, \
         or run the digits together for the game"
    )]
    BoardOrMoves,
    #[error("the grid is {0}x{1}, but the board is {2}: give every row, or use --size {0}x{1}")]
    GridSize(usize, usize, Shape),
    #[error("the rows of the grid differ in length")]
    RaggedGrid,
    #[error("\"{0}\" is not a row of the grid")]
    NotARow(String),
    #[error(
        "the grid mixes marks: use R and Y, X and O, or red and yellow circles, and one mark for an empty cell"
    )]
    MixedMarks,
    #[error("the column numbers above this grid were already read as moves: leave them out")]
    NumbersAbove,
    #[error(
        "these may be moves or the column numbers of the grid above: leave them out, or put a blank line first"
    )]
    NumbersBelow,

    #[error("the disc in column {0}, row {1} is floating: the cell below it is empty")]
    Floating(usize, usize),
    #[error(
        "the counts are wrong: the first player has {0} and the second {1}, but the first must have as many discs or one more"
    )]
    Counts(usize, usize),
    #[error("the game was already won before the last disc was played")]
    AlreadyWon,
    #[error("no order of moves reaches this board with the sides taking turns")]
    Unreachable,
    #[error(
        "drops alone do not reach this board, and it does not show which pops were made: give the moves instead"
    )]
    NeedsPops,
    #[error("gave up the search for moves that reach this board: give the moves instead")]
    GaveUp,
    #[error(
        "either X or O could have started: use --started x or --started o, or write the first player as R and the second as Y"
    )]
    WhoStarted,
    #[error(
        "a board does not show the order of its moves, which a review needs: use 'connect_four analyse'"
    )]
    NoOrder,
}

impl ReadError {
    /// Its text for the full screen, with other advice where that names an option or a command.
    pub fn on_screen(&self) -> String {
        let advice = match self {
            Self::ColumnZero(cause) => return cause.to_string(),
            Self::Columns(error) if matches!(error.cause, Cause::NeedsPopOut(_)) => {
                "choose those rules under New game"
            }
            Self::AfterLink(_) => "leave it out",
            Self::MaybeLabel(_) => "leave out a score, or write all the moves in one style",
            Self::CellCount(..) | Self::RowLength(..) => "choose its board under New game",
            Self::GridSize(..) => "give every row, or choose its board under New game",
            Self::WhoStarted => "write the first player as R and the second as Y",
            Self::NoOrder => "paste it on the analysis board",
            _ => return self.to_string(),
        };
        let text = self.to_string();
        let cause = text.rsplit_once(": ").map_or(text.as_str(), |it| it.0);
        format!("{cause}: {advice}")
    }
}

/// What is wrong with one move that is written as a letter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LetterFault {
    #[error("\"{0}\" is not a column: choose a to {1}, or use numbers throughout")]
    NotAColumn(String, char),
    #[error("\"{0}\" mixes run-together letters with separators: use one style")]
    Mixed(String),
    #[error("\"{0}\" names the wrong row: the disc lands in row {1}")]
    WrongRow(String, usize),
    #[error(transparent)]
    Illegal(#[from] MoveError),
}
