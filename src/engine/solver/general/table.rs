//! The general prover's transposition table: one position to a cache line, under an exact key.
//!
//! A hit is never another position's. A key lists, column by column, every disc played since a
//! root position: `1` and its colour for each disc, then `0` to end the column. That code reads
//! back in only one way, so with the root it gives the whole board. A line holds the entire key,
//! and the number of its root, which is never used again for another. A position too far from
//! the root for its key to fit is not stored.
//!
//! ```text
//!   .  .  R      Discs since the root, each column from the top down; Red is 0.
//!   Y  .  Y      11 0 | 0 | 10 11 0
//! ```

use std::sync::atomic::Ordering::Relaxed;

use super::position::GeneralPosition;
use crate::engine::solver::memory::{CacheLine, CacheLines, LINE_WORDS};
use crate::engine::solver::score::Bounds;
use crate::rules::{Column, Shape};

/// The words of a line that name a position; the last word holds its bounds.
const KEY_WORDS: usize = LINE_WORDS - 1;
/// The lines in use at first.
const FIRST_LINES: usize = 1 << 12;

/// The root's number, and then the discs since the root.
pub type Key = [u64; KEY_WORDS];

/// Proven bounds, for one thread.
#[derive(Debug)]
pub struct Table {
    memory: CacheLines,
    /// How many lines are in use. More come into use as these fill, so little memory is touched.
    lines: usize,
    stores: usize,
    root: Vec<Column>,
    /// Counts roots from 1, so that a zeroed line matches no key.
    root_number: u64,
}

/// The most discs that a key can list.
const fn key_discs(shape: Shape) -> usize {
    ((KEY_WORDS - 1) * 64 - shape.columns()) / 2
}

impl Table {
    /// An empty table, rooted at the empty board.
    pub fn new(memory: CacheLines) -> Self {
        Self {
            lines: memory.as_slice().len().min(FIRST_LINES),
            memory,
            stores: 0,
            root: Vec::new(),
            root_number: 1,
        }
    }

    /// Chooses the root for a search from `position`: as early in the game as still lets keys reach
    /// the full board, so that related positions share entries.
    pub fn set_root(&mut self, position: &GeneralPosition) {
        let shape = position.board.shape();
        let earliest = shape.cells().saturating_sub(key_discs(shape));
        let root = &position.moves[..earliest.min(position.moves.len())];
        if self.root != root {
            self.root = root.to_vec();
            self.root_number += 1;
            self.stores = 0;
        }
    }

    /// The key of a position that follows from the root, if it is near enough to have one.
    pub fn key(&self, position: &GeneralPosition) -> Option<Key> {
        if position.moves.len() - self.root.len() > key_discs(position.board.shape()) {
            return None;
        }
        let mut key = [0; KEY_WORDS];
        key[0] = self.root_number;
        let mut bit = 64;
        for stack in &position.stacks {
            let since_root = |ply: &&u16| usize::from(**ply) >= self.root.len();
            for ply in stack.iter().rev().take_while(since_root) {
                key[bit / 64] |= 1 << (bit % 64);
                key[(bit + 1) / 64] |= u64::from(ply % 2) << ((bit + 1) % 64);
                bit += 2;
            }
            bit += 1;
        }
        Some(key)
    }

    /// What was last stored under `key`, unless another position has taken its line.
    pub fn find(&self, key: &Key) -> Option<Bounds> {
        let [held @ .., bounds] = self.line(key).0.each_ref().map(|word| word.load(Relaxed));
        (held == *key).then_some(Bounds::new((bounds >> 32) as i32, bounds as i32))
    }

    /// Records `bounds` instead of whatever the key's line held.
    pub fn store(&mut self, key: &Key, bounds: Bounds) {
        self.stores += 1;
        if self.stores > self.lines {
            // Entries left in what is now the wrong line are never found.
            self.lines = self.memory.as_slice().len().min(self.lines * 4);
        }
        let packed = u64::from(bounds.lower as u32) << 32 | u64::from(bounds.upper as u32);
        for (word, &value) in self.line(key).0.iter().zip(key.iter().chain([&packed])) {
            word.store(value, Relaxed);
        }
    }

    /// The one line in which `key` may be.
    fn line(&self, key: &Key) -> &CacheLine {
        let mix = |hash: u64, word: &u64| {
            let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 32
        };
        &self.memory.as_slice()[key.iter().fold(0, mix) as usize % self.lines]
    }
}
