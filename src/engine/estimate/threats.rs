//! A tally of the cells that would complete a line.

use super::windows::{ROW_BITS, Slot};
use crate::rules::{Disc, Shape};

/// Each side's threats. A filled cell keeps those it had, ready for when it is emptied again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Threats {
    /// For each slot, how many windows lack only that cell.
    counts: Vec<[u16; 2]>,
    /// For each column, a bit for each row whose count is not zero.
    rows: Vec<[u128; 2]>,
}

impl Threats {
    /// None anywhere.
    pub fn new(shape: Shape) -> Self {
        Self {
            counts: vec![[0; 2]; shape.columns() << ROW_BITS],
            rows: vec![[0; 2]; shape.columns()],
        }
    }

    /// The rows of `column` in which `side` has a threat, as bits from the bottom up.
    pub fn rows(&self, side: Disc, column: usize) -> u128 {
        self.rows[column][side as usize]
    }

    /// Notes one more window of `side` that lacks only `slot`.
    pub fn add(&mut self, side: Disc, slot: Slot) {
        let count = &mut self.counts[usize::from(slot)][side as usize];
        *count += 1;
        if *count == 1 {
            self.flip(side, slot);
        }
    }

    /// Takes back one [`add`](Self::add).
    pub fn remove(&mut self, side: Disc, slot: Slot) {
        let count = &mut self.counts[usize::from(slot)][side as usize];
        *count -= 1;
        if *count == 0 {
            self.flip(side, slot);
        }
    }

    /// Turns the bit of `slot` on or off.
    fn flip(&mut self, side: Disc, slot: Slot) {
        let (column, row) = (usize::from(slot >> ROW_BITS), slot % (1 << ROW_BITS));
        self.rows[column][side as usize] ^= 1 << row;
    }
}
