//! A store of proven openings that a search can consult and add to.

use crate::rules::{Cell, Game, Shape};

/// The bits of one column of an [`Opening`]: its rows, and a spare.
const STRIDE: usize = Shape::STANDARD.rows() + 1;
/// The most discs in a position that an archive hears of.
pub const ARCHIVE_DISCS: usize = 14;

/// A position early in a game on the standard board: seven bits a column, from the bottom left up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The discs of the side to move.
    pub mover: u64,
    pub occupied: u64,
}

impl Opening {
    /// The position of a game on the standard board.
    pub fn of(game: &Game) -> Self {
        let (mut mover, mut occupied) = (0, 0);
        for column in game.shape().each_column() {
            let discs = (0..).map_while(|row| game.grid().get(Cell { column, row }));
            for (row, disc) in discs.enumerate() {
                let bit = column.index() * STRIDE + row;
                occupied |= 1 << bit;
                mover |= u64::from(disc == game.turn()) << bit;
            }
        }
        Self { mover, occupied }
    }

    /// For each disc of a column, from the bottom up, whether it is the mover's.
    pub fn stack(self, column: usize) -> impl Iterator<Item = bool> {
        let bits = (column * STRIDE..).take_while(move |bit| self.occupied >> bit & 1 == 1);
        bits.map(move |bit| self.mover >> bit & 1 == 1)
    }
}

/// Bounds that outlast a search's table: the book, or the notes from which the book is made.
pub trait Archive: Send + Sync {
    /// A lower and an upper bound on the score, if any are known.
    fn recall(&self, opening: Opening) -> Option<(i32, i32)>;

    /// Hears that a search of so many `nodes` proved these bounds.
    fn note(&self, _opening: Opening, _bounds: (i32, i32), _nodes: u64) {}
}
