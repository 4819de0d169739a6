//! One game: its moves, whose turn it is, and how it ended.

use super::{Cell, Column, Disc, Grid, Shape};

/// What a player does on the board in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Drop(Column),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side made a line.
    Win(Disc),
    /// Neither side won: the grid filled with no line.
    Tie,
}

impl Outcome {
    /// The word that files and JSON have for it: `red`, `yellow` or `tie`.
    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Win(Disc::Red) => "red",
            Self::Win(Disc::Yellow) => "yellow",
            Self::Tie => "tie",
        }
    }
}

/// Why a move was refused. The game is unchanged, and the same side is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The board is not that wide.
    #[error("column {column} is off the board: choose 1 to {columns}")]
    #[non_exhaustive]
    OffBoard {
        /// The column asked for.
        column: Column,
        /// The board's width.
        columns: usize,
    },
    /// The column has no free cell.
    #[error("column {0} is full")]
    Full(Column),
    /// The game has been won or tied already.
    #[error("the game is already over")]
    GameOver,
}

/// A legal sequence of moves from the empty board. Red moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    grid: Grid,
    moves: Vec<Column>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(shape: Shape) -> Self {
        Self {
            grid: Grid::new(shape),
            moves: Vec::new(),
            outcome: None,
        }
    }

    /// Drops a disc for the side to move, and says where it came to rest.
    pub fn play(&mut self, column: Column) -> Result<Cell, MoveError> {
        let cell = self.check(column)?;
        let disc = self.turn();
        self.grid.push(column, disc);
        self.moves.push(column);
        if self.grid.completes_line(cell, disc) {
            self.outcome = Some(Outcome::Win(disc));
        } else if self.moves.len() == self.shape().cells() {
            self.outcome = Some(Outcome::Tie);
        }
        Ok(cell)
    }

    /// Takes back the last move and names its column; does nothing on an empty board.
    pub fn undo(&mut self) -> Option<Column> {
        let column = self.moves.pop()?;
        self.grid.pop(column);
        self.outcome = None;
        Some(column)
    }

    /// Its size and winning length.
    pub const fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The discs as they stand.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The columns played, first to last.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// The side to move, or that would be if the game were not over.
    pub fn turn(&self) -> Disc {
        Disc::after(self.moves.len())
    }

    /// `None` while the game goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The columns that [`play`](Self::play) accepts, left to right; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Column> {
        let columns = self.shape().each_column();
        columns.filter(|&column| self.check(column).is_ok())
    }

    /// Every line that the winning disc completed, each at its full length.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        match (self.outcome, self.last_cell()) {
            (Some(Outcome::Win(disc)), Some(cell)) => self.grid.lines_through(cell, disc),
            _ => Vec::new(),
        }
    }

    /// A copy of the game with one more move played.
    pub(crate) fn after(&self, column: Column) -> Result<Self, MoveError> {
        let mut game = self.clone();
        game.play(column)?;
        Ok(game)
    }

    /// The game as it stood after its first `moves`.
    pub(crate) fn opening(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() > moves {
            game.undo();
        }
        game
    }

    /// The cell in which each legal move would come to rest, from left to right.
    pub(crate) fn landings(&self) -> impl Iterator<Item = Cell> {
        self.legal_moves()
            .filter_map(|column| self.grid.landing(column))
    }

    /// The cells within reach of the next drop in which `disc` would complete a line.
    pub(crate) fn winning_cells(&self, disc: Disc) -> impl Iterator<Item = Cell> {
        self.landings()
            .filter(move |&cell| self.grid.completes_line(cell, disc))
    }

    /// Where the latest disc lies.
    pub(crate) fn last_cell(&self) -> Option<Cell> {
        self.grid.top(*self.moves.last()?)
    }

    /// Where a move would land, or why it would be refused.
    fn check(&self, column: Column) -> Result<Cell, MoveError> {
        let columns = self.shape().columns();
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        if column.index() >= columns {
            return Err(MoveError::OffBoard { column, columns });
        }
        self.grid.landing(column).ok_or(MoveError::Full(column))
    }
}
