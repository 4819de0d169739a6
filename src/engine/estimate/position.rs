//! The position that the estimate searches: the board, its Zobrist key and its value by windows.

use super::evaluation::{Value, WindowValues};
use crate::engine::board::Board;
use crate::engine::board::zobrist::Zobrist;
use crate::rules::Game;

/// A board, with the totals that are updated on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    values: WindowValues,
    /// The value of the mover's windows less that of the other side's.
    value: Value,
    zobrist: Zobrist,
}

impl Position {
    /// The position of `game`, which nobody has won.
    pub fn of(game: &Game) -> Self {
        let shape = game.shape();
        let mut position = Self {
            board: Board::new(shape),
            values: WindowValues::new(shape),
            value: 0,
            zobrist: Zobrist::new(shape),
        };
        for column in game.moves() {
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

    /// The value for the side to move, by unfinished lines alone.
    pub const fn value(&self) -> Value {
        self.value
    }

    /// Drops a disc in a column that has room, and returns how many windows that touched.
    pub fn play(&mut self, column: usize) -> usize {
        let (side, mut value) = (self.board.turn(), self.value);
        self.zobrist.toggle(side, self.board.landing(column));
        let touched = self
            .board
            .play(column, |window| value += self.values.gain(window, side));
        self.value = -value;
        touched
    }

    /// Takes back the latest move, which was in `column`.
    pub fn undo(&mut self, column: usize) {
        let (side, mut value) = (self.board.turn().other(), self.value);
        self.board
            .undo(column, |window| value += self.values.gain(window, side));
        self.value = -value;
        self.zobrist.toggle(side, self.board.landing(column));
    }

    /// What a disc in `column` would build and block for the side to move, and the windows read.
    ///
    /// Blocking a threat adds nothing, since the callers deal with threats themselves.
    pub fn move_priority(&self, column: usize) -> (Value, usize) {
        let (side, mut priority, mut read) = (self.board.turn(), 0, 0);
        for windows in self.board.windows_at(column, 0) {
            read += windows.len();
            for window in windows {
                if !self.board.is_threat(window, side.other()) {
                    priority += self.values.gain(window, side);
                }
            }
        }
        (priority, read)
    }
}
