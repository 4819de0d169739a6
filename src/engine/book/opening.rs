//! An early position on the standard board, its 32-bit code, and the trait for a store of them.

use crate::rules::{Cell, Game, Shape};

/// The bits of one column of an [`Opening`]: its rows, and a spare.
const STRIDE: usize = Shape::STANDARD.rows() + 1;
/// The most discs in a position that is passed to an [`OpeningStore`].
pub const OPENING_DISCS: usize = 14;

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
    fn stack(self, column: usize) -> impl Iterator<Item = bool> {
        let bits = (column * STRIDE..).take_while(move |bit| self.occupied >> bit & 1 == 1);
        bits.map(move |bit| self.mover >> bit & 1 == 1)
    }
}

/// A position and its mirror image, as the lesser of their two numbers in base 3.
///
/// Each column is its discs from the bottom up, 1 for the mover's and 2 for the other side's,
/// and a 0 separates it from the next. There are always six zeros, so leading ones are not lost, and
/// the fourteen discs of an [`Opening`] make twenty digits, which is less than 2^32.
///
/// ```text
///   .  o  .  .  .  .  .      x  the mover's      from the left    1 0 22 0 0 1 0 0 0
///   x  o  .  x  .  .  .      o  the other's      from the right   0 0 0 1 0 0 22 0 1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub(super) u32);

impl Code {
    /// The code that `opening` shares with its mirror image, and with no other position.
    pub fn new(opening: Opening) -> Self {
        let columns = 0..Shape::STANDARD.columns();
        Self(number(opening, columns.clone()).min(number(opening, columns.rev())))
    }
}

/// The digits of the columns, taken in this order.
fn number(opening: Opening, columns: impl Iterator<Item = usize>) -> u32 {
    columns.fold(0, |number, column| {
        let digit = |number: u32, is_mover| number * 3 + if is_mover { 1 } else { 2 };
        opening.stack(column).fold(number * 3, digit)
    })
}

/// Proven bounds of openings that outlast a search's table: the book, or a book being generated.
pub trait OpeningStore: Send + Sync {
    /// A lower and an upper bound on the score, if any are known.
    fn lookup(&self, opening: Opening) -> Option<(i32, i32)>;

    /// Called when a search of so many `nodes` has proved these bounds.
    fn record(&self, _opening: Opening, _bounds: (i32, i32), _nodes: u64) {}
}
