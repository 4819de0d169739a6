//! The position that the model reads: a board, and each side's open windows through every cell.

use super::tally::Tally;
use crate::engine::board::windows::{CellId, ROW_BITS, Window};
use crate::engine::board::zobrist::Zobrist;
use crate::engine::board::{Board, Forced};
use crate::rules::{Direction, Disc, Game, Shape};

/// An unfinished or tied game. Columns are zero-based indices, and a winning move is never played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    /// For each cell id, Red's and Yellow's.
    tallies: Vec<[Tally; 2]>,
    moves: Vec<usize>,
    zobrist: Zobrist,
}

impl Position {
    /// The empty board.
    pub fn new(shape: Shape) -> Self {
        Self {
            board: Board::new(shape),
            tallies: vec![Default::default(); shape.columns() << ROW_BITS],
            moves: Vec::new(),
            zobrist: Zobrist::new(shape),
        }
    }

    /// The position of `game`, which nobody has won.
    pub fn of(game: &Game) -> Self {
        let mut position = Self::new(game.shape());
        for column in game.columns() {
            position.play(column.index());
        }
        position
    }

    /// The discs and threats.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Its Zobrist key.
    pub const fn key(&self) -> u64 {
        self.zobrist.key()
    }

    /// Both sides' tallies for each empty cell of `column`, from the lowest up.
    pub(super) fn empty_cells(&self, column: usize) -> &[[Tally; 2]] {
        let free = self.board.shape().rows() - self.board.height(column);
        &self.tallies[usize::from(self.board.landing(column))..][..free]
    }

    /// The columns that do not let the other side win at once.
    pub fn safe_moves(&self) -> impl Iterator<Item = usize> {
        let (board, shape) = (&self.board, self.board.shape());
        let columns = match board.forced() {
            Forced::No => 0..shape.columns(),
            Forced::Block(column) => column..column + 1,
            Forced::Lost => 0..0,
        };
        columns.filter(move |&column| {
            board.height(column) < shape.rows() && !board.wins_at(board.turn().other(), column, 1)
        })
    }

    /// Whether the other side threatens to win with its next disc.
    pub fn is_forced(&self) -> bool {
        !matches!(self.board.forced(), Forced::No)
    }

    /// Drops a disc in a column that has room.
    pub fn play(&mut self, column: usize) {
        self.count_disc(column, 1);
        self.board.play(column, |_| {});
        self.moves.push(column);
    }

    /// Takes back moves until only `discs` are left.
    pub fn rewind(&mut self, discs: usize) {
        while self.moves.len() > discs
            && let Some(column) = self.moves.pop()
        {
            self.board.undo(column, |_| {});
            self.count_disc(column, -1);
        }
    }

    /// Adds the next disc in `column` to the key and the tallies, or with a `sign` of -1, removes it.
    fn count_disc(&mut self, column: usize, sign: i64) {
        let (side, cell) = (self.board.turn(), self.board.landing(column));
        let connect = self.board.shape().connect();
        self.zobrist.toggle(side, cell);
        let directions = Direction::ALL.into_iter();
        for (direction, windows) in directions.zip(self.board.windows_at(column, 0)) {
            let (across, up) = direction.offset();
            let step = (across << ROW_BITS) + up;
            for window in windows.iter().filter(|window| window.discs.contains(&0)) {
                let changes = changes(window, side, cell, connect, across == 0);
                let [red, yellow] = changes.map(|change| change.wrapping_mul(sign as u64));
                let mut id = usize::from(window.first);
                for _ in 0..connect {
                    let tallies = &mut self.tallies[id];
                    tallies[0].0 = tallies[0].0.wrapping_add(red);
                    tallies[1].0 = tallies[1].0.wrapping_add(yellow);
                    id = id.wrapping_add_signed(step);
                }
            }
        }
    }
}

/// What a disc of `side` in `cell` adds to Red's and Yellow's tallies throughout `window`.
#[inline(always)]
fn changes(window: &Window, side: Disc, cell: CellId, connect: usize, vertical: bool) -> [u64; 2] {
    let (us, them) = (side as usize, side.other() as usize);
    let tally = |discs: u8, empty_cells| match discs {
        0 => 0,
        _ => Tally::of_window(connect - usize::from(discs), empty_cells, vertical).0,
    };
    let (discs, empty_cells, mut changes) = (window.discs, window.empty_cells, [0; 2]);
    if discs[them] == 0 {
        let built = tally(discs[us] + 1, empty_cells ^ cell);
        changes[us] = built.wrapping_sub(tally(discs[us], empty_cells));
    } else {
        changes[them] = tally(discs[them], empty_cells).wrapping_neg();
    }
    changes
}
