//! The Zobrist key of a board: a hash of its discs, whatever order they came in.

use super::windows::{CellId, ROW_BITS};
use crate::rules::{Disc, Shape};
use crate::util::rng::SeededRng;

/// A key that is updated on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zobrist {
    /// A random number for each cell id and side; `key` is the XOR of those in use.
    numbers: Vec<[u64; 2]>,
    key: u64,
}

impl Zobrist {
    /// The key of the empty board.
    pub fn new(shape: Shape) -> Self {
        let (mut rng, cell_ids) = (SeededRng::new(0), 0..shape.columns() << ROW_BITS);
        Self {
            numbers: cell_ids.map(|_| [rng.bits(), rng.bits()]).collect(),
            key: 0,
        }
    }

    /// The key as it stands.
    pub const fn key(&self) -> u64 {
        self.key
    }

    /// Adds a disc of `side` in `cell`, or removes it.
    pub fn toggle(&mut self, side: Disc, cell: CellId) {
        self.key ^= self.numbers[usize::from(cell)][side as usize];
    }
}
