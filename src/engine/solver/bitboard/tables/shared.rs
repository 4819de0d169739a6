//! The transposition table that all threads share. No thread ever waits for it.
//!
//! It starts small enough for the processor's cache and doubles as it fills, so an easy
//! position touches little memory.

use super::entry::Entry;
use crate::engine::limits::{Budget, Stopped};
use crate::engine::solver::memory::{self, CacheLine, CacheLines};

/// The multiplier of Fibonacci hashing: 2^64 over the golden ratio.
pub const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
/// The bits of index that a table starts with: one mebibyte.
const FIRST_BITS: u32 = 14;
/// The lines that are moved between two checks of the budget.
const GROWTH_STEP: usize = 1 << 14;

/// A way to keep entries in a cache line, such that a hit is never another key's.
pub trait Format: Copy + Send + Sync + 'static {
    /// Identifies one position.
    type Key: Copy + Default + Ord + Send + Sync;
    /// The entries in a line.
    const WAYS: u64;
    /// Whether it serves only layouts whose key is one word.
    const ONE_WORD: bool;

    /// The key for a position's number, which fits it.
    fn key(wide: u128) -> Self::Key;
    /// Bits for choosing a line; the table uses as many of the low ones as it needs.
    fn hash(self, key: Self::Key) -> u64;
    /// The entry for `key`, or an empty one.
    fn find(self, line: &CacheLine, key: Self::Key) -> Entry;
    /// Adds to what is known of `key`, replacing the cheapest entry if it is new.
    fn store(self, line: &CacheLine, key: Self::Key, entry: Entry);
    /// Moves the entries whose hash has `bit` set from one line to an empty one.
    fn split(self, from: &CacheLine, to: &CacheLine, bit: u64);
}

/// The shared table, in the format `F`.
#[derive(Debug)]
pub struct SharedTable<F> {
    memory: CacheLines,
    format: F,
    /// How many lines are in use: a power of two.
    lines: usize,
    /// How many lines a doubling that was stopped has already split.
    split: usize,
}

/// The bits of index that a table in `memory` starts with.
pub fn first_bits(memory: &CacheLines) -> u32 {
    memory.as_slice().len().ilog2().min(FIRST_BITS)
}

impl<F: Format> SharedTable<F> {
    /// An empty table that may grow to the largest power of two within `memory`.
    pub fn new(memory: CacheLines, format: F) -> Self {
        let lines = 1 << first_bits(&memory);
        Self {
            memory,
            format,
            lines,
            split: 0,
        }
    }

    /// How many entries it holds now; `None` once it can grow no more.
    pub fn entries_before_growth(&self) -> Option<u64> {
        (self.lines * 2 <= self.memory.as_slice().len()).then_some(self.lines as u64 * F::WAYS)
    }

    /// The memory that it may come to use.
    pub fn full_bytes(&self) -> usize {
        size_of_val(self.memory.as_slice())
    }

    /// Doubles the table. If it is stopped, the table stays sound and the next call goes on.
    pub fn grow(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let (old, new) = self.memory.as_slice().split_at(self.lines);
        while self.split < self.lines {
            budget.spend(0)?;
            for (from, to) in old.iter().zip(new).skip(self.split).take(GROWTH_STEP) {
                self.format.split(from, to, self.lines as u64);
            }
            self.split += GROWTH_STEP;
        }
        (self.lines, self.split) = (self.lines * 2, 0);
        Ok(())
    }

    /// The table at its present size, for one search to use.
    pub fn view(&self) -> View<'_, F> {
        let (lines, format) = (&self.memory.as_slice()[..self.lines], self.format);
        View { lines, format }
    }
}

/// A table that keeps its size while threads search.
#[derive(Clone, Copy)]
pub struct View<'a, F> {
    lines: &'a [CacheLine],
    format: F,
}

impl<'a, F: Format> View<'a, F> {
    /// Well-mixed bits of `key`.
    #[inline(always)]
    pub fn hash(self, key: F::Key) -> u64 {
        self.format.hash(key)
    }

    /// Starts to load the line of `key`.
    #[inline(always)]
    pub fn prefetch(self, key: F::Key) {
        memory::prefetch(self.line(key));
    }

    /// What is proven of `key`.
    #[inline(always)]
    pub fn find(self, key: F::Key) -> Entry {
        self.format.find(self.line(key), key)
    }

    /// Records more of what is proven of `key`.
    #[inline(always)]
    pub fn store(self, key: F::Key, entry: Entry) {
        self.format.store(self.line(key), key, entry);
    }

    /// The line that `key` belongs in.
    #[inline(always)]
    fn line(self, key: F::Key) -> &'a CacheLine {
        &self.lines[self.hash(key) as usize & (self.lines.len() - 1)]
    }
}
