//! One game: its moves, whose turn it is, and how it ended.

use super::{Cell, Column, Disc, Grid, Move, Playable, Shape};

/// The number of times that a position must stand for a tie in Pop Out.
const REPETITIONS: usize = 3;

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
    /// The bottom cell of the column does not hold a disc of this side, which is to move.
    #[error("column {0} has no {1} disc at the bottom to pop")]
    CannotPop(Column, Disc),
    /// The board still has room.
    #[error("a tie can be taken only on a full board")]
    NotFull,
    /// The standard rules have only drops.
    #[error("only Pop Out has that move")]
    NotPopOut,
}

/// A legal sequence of moves from the empty board. Red moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    grid: Grid,
    moves: Vec<Move>,
    /// In Pop Out, a hash of the grid after each move, to find repetitions. The empty grid's is 0.
    keys: Vec<u64>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(shape: Shape) -> Self {
        Self {
            grid: Grid::new(shape),
            moves: Vec::new(),
            keys: Vec::new(),
            outcome: None,
        }
    }

    /// Makes a move for the side to move. Given a column, it drops a disc and says where that came to rest.
    pub fn play<M: Playable>(&mut self, played: M) -> Result<M::Landing, MoveError> {
        self.check(played.into())?;
        self.record(played.into());
        Ok(played.landing(self.last_cell().map_or(0, |cell| cell.row)))
    }

    /// Takes back the last move and gives it; does nothing on an empty board.
    pub fn undo(&mut self) -> Option<Move> {
        let played = self.moves.pop()?;
        self.grid.undo(played, self.turn());
        self.keys.pop();
        self.outcome = None;
        Some(played)
    }

    /// Its size and winning length.
    pub const fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The discs as they stand.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The moves made, first to last.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The column of each move, first to last. Taking a tie has none.
    pub(crate) fn columns(&self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        self.moves.iter().filter_map(|played| played.column())
    }

    /// How many moves have been made.
    pub(crate) fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The side to move, or that would be if the game were not over.
    pub fn turn(&self) -> Disc {
        Disc::after(self.ply())
    }

    /// `None` while the game goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The columns that a disc can be dropped in, left to right; none once the game is over.
    pub fn open_columns(&self) -> impl Iterator<Item = Column> {
        let columns = self.shape().each_column();
        columns.filter(|&column| self.check(Move::Drop(column)).is_ok())
    }

    /// The moves that [`play`](Self::play) accepts: the drops from left to right, then the pops, then the tie.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let columns = self.shape().each_column();
        let drops = columns.clone().map(Move::Drop);
        let all = drops.chain(columns.map(Move::Pop));
        all.chain([Move::Tie]).filter(|&it| self.check(it).is_ok())
    }

    /// Every line that the winning disc completed, each at its full length.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let Some(Outcome::Win(disc)) = self.outcome else {
            return Vec::new();
        };
        let moved: Vec<Cell> = match self.moves.last() {
            Some(&Move::Pop(column)) => self.grid.cells_of(column, disc).collect(),
            _ => self.last_cell().into_iter().collect(),
        };
        let lines = |cell| self.grid.lines_through(cell, disc);
        moved.into_iter().flat_map(lines).collect()
    }

    /// Whether every winning line is a diagonal.
    pub(crate) fn is_won_on_diagonals(&self) -> bool {
        let slants = |it: &Vec<Cell>| it[0].row != it[1].row && it[0].column != it[1].column;
        self.winning_lines().iter().all(slants)
    }

    /// A copy of the game with one more move played.
    pub(crate) fn after(&self, played: impl Playable) -> Result<Self, MoveError> {
        let mut game = self.clone();
        game.play(played)?;
        Ok(game)
    }

    /// What `look` finds after `played`, which is then taken back; `None` if the move is illegal.
    pub(crate) fn peek<T>(&mut self, played: Move, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.play(played).ok()?;
        let found = look(self);
        self.undo();
        Some(found)
    }

    /// Whether `played` wins at once for the side to move. The game is left as it was.
    pub(crate) fn is_winning_move(&mut self, played: Move) -> bool {
        let win = Outcome::Win(self.turn());
        self.peek(played, |next| next.outcome == Some(win)) == Some(true)
    }

    /// A game of drops alone, turned left to right.
    pub(crate) fn mirrored(&self) -> Self {
        let mut turned = Self::new(self.shape());
        self.columns()
            .for_each(|it| _ = turned.play(self.shape().turned(it, true)));
        turned
    }

    /// The game as it stood after its first `moves`.
    pub(crate) fn opening(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.ply() > moves {
            game.undo();
        }
        game
    }

    /// The cell in which each legal move would come to rest, from left to right.
    pub(crate) fn landings(&self) -> impl Iterator<Item = Cell> {
        self.open_columns()
            .filter_map(|column| self.grid.landing(column))
    }

    /// The cells within reach of the next drop in which `disc` would complete a line.
    pub(crate) fn winning_cells(&self, disc: Disc) -> impl Iterator<Item = Cell> {
        self.landings()
            .filter(move |&cell| self.grid.completes_line(cell, disc))
    }

    /// The column of the last move, if it had one.
    pub(crate) fn last_column(&self) -> Option<Column> {
        self.moves.last()?.column()
    }

    /// Where the latest disc lies, if the last move was a drop.
    pub(crate) fn last_cell(&self) -> Option<Cell> {
        match self.moves.last()? {
            Move::Drop(column) => self.grid.top(*column),
            Move::Pop(_) | Move::Tie => None,
        }
    }

    /// Whether the position stands for the third time with the same side to move.
    pub(crate) fn is_repetition(&self) -> bool {
        let key = self.key();
        let keys = self.keys.iter().rev().chain([&0]).step_by(2);
        self.shape().has_pops() && keys.filter(|&&it| it == key).count() >= REPETITIONS
    }

    /// Why a move would be refused, if it would.
    pub(crate) fn check(&self, played: Move) -> Result<(), MoveError> {
        let (shape, columns) = (self.shape(), self.shape().columns());
        Err(match played {
            Move::Pop(_) | Move::Tie if !shape.has_pops() => MoveError::NotPopOut,
            _ if self.outcome.is_some() => MoveError::GameOver,
            Move::Drop(column) | Move::Pop(column) if column.index() >= columns => {
                MoveError::OffBoard { column, columns }
            }
            Move::Drop(column) if self.grid.landing(column).is_none() => MoveError::Full(column),
            Move::Pop(column) if !self.can_pop(column) => MoveError::CannotPop(column, self.turn()),
            Move::Tie if !self.grid.is_full() => MoveError::NotFull,
            _ => return Ok(()),
        })
    }

    /// Whether the bottom disc of `column` belongs to the side to move.
    fn can_pop(&self, column: Column) -> bool {
        self.grid.get(Cell { column, row: 0 }) == Some(self.turn())
    }

    /// The hash of the grid as it stands, in Pop Out.
    fn key(&self) -> u64 {
        self.keys.last().copied().unwrap_or(0)
    }

    /// The hash of the column that `played` changes, in Pop Out.
    fn column_key(&self, played: Move) -> Option<u64> {
        let key = || played.column().map_or(0, |it| self.grid.column_key(it));
        self.shape().has_pops().then(key)
    }

    /// Makes a move that has been checked, and decides whether it ends the game.
    fn record(&mut self, played: Move) {
        let (mover, before) = (self.turn(), self.column_key(played));
        self.grid.play(played, mover);
        self.moves.push(played);
        if let (Some(before), Some(after)) = (before, self.column_key(played)) {
            self.keys.push(self.key() ^ before ^ after);
        }
        let win = self.winner(played, mover).map(Outcome::Win);
        self.outcome = win.or_else(|| self.is_tie(played).then_some(Outcome::Tie));
    }

    /// The side that has a line after `played`. If a pop gave both one, the `mover` wins.
    fn winner(&self, played: Move, mover: Disc) -> Option<Disc> {
        match played {
            Move::Drop(column) => {
                let cell = self.grid.top(column)?;
                self.grid.completes_line(cell, mover).then_some(mover)
            }
            Move::Pop(column) => [mover, mover.other()]
                .into_iter()
                .find(|&side| self.grid.has_line_in(column, side)),
            Move::Tie => None,
        }
    }

    /// Whether the game ends after `played`, which made no line.
    fn is_tie(&self, played: Move) -> bool {
        let shape = self.shape();
        let is_stuck = || self.grid.is_full() && !shape.each_column().any(|it| self.can_pop(it));
        self.ply() == shape.max_moves()
            || shape.has_pops() && (played == Move::Tie || self.is_repetition() || is_stuck())
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has a line.
    Line(Disc),
    /// In Pop Out, the side to move took the tie or had no pop.
    FullBoard,
    /// A position of Pop Out stood for the third time.
    Repetition,
    /// A game of Pop Out reached its greatest length.
    MoveLimit,
    /// This side gave up.
    Resignation(Disc),
    /// This side's time ran out.
    Timeout(Disc),
}

impl Ending {
    /// How `game` ended, given the side that `resigned`, if one did. `None` while it goes on.
    pub fn of(game: &Game, resigned: Option<Disc>) -> Option<Self> {
        let is_at_limit = game.shape().has_pops() && game.ply() == game.shape().max_moves();
        let on_board = game.outcome().map(|outcome| match outcome {
            Outcome::Win(disc) => Self::Line(disc),
            Outcome::Tie if game.moves().last() == Some(&Move::Tie) => Self::FullBoard,
            Outcome::Tie if game.is_repetition() => Self::Repetition,
            Outcome::Tie if is_at_limit => Self::MoveLimit,
            Outcome::Tie => Self::FullBoard,
        });
        resigned.map(Self::Resignation).or(on_board)
    }

    /// The side that won; `None` for a tie.
    pub const fn winner(self) -> Option<Disc> {
        match self {
            Self::Line(disc) => Some(disc),
            Self::FullBoard | Self::Repetition | Self::MoveLimit => None,
            Self::Resignation(loser) | Self::Timeout(loser) => Some(loser.other()),
        }
    }

    /// The side that lost while the game on the board went on, if one did.
    pub const fn loser_off_board(self) -> Option<Disc> {
        match self {
            Self::Resignation(loser) | Self::Timeout(loser) => Some(loser),
            _ => None,
        }
    }

    /// The result, whatever brought it about.
    pub fn outcome(self) -> Outcome {
        self.winner().map_or(Outcome::Tie, Outcome::Win)
    }
}
