//! The estimate's transposition table, which lasts for one search.

use super::evaluation::Value;

/// The result of searching one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// The position's Zobrist key.
    pub key: u64,
    /// For the side to move.
    pub value: Value,
    /// How many moves ahead the search looked; 0 in an unused entry.
    pub depth: u8,
    /// The move that did best.
    pub best: u8,
    /// Whether the true value is no lower than `value`.
    pub at_least: bool,
    /// Whether the true value is no higher than `value`.
    pub at_most: bool,
}

impl Entry {
    /// Whether it answers a search to `depth` for a value between `alpha` and `beta`.
    pub fn settles(&self, depth: u8, alpha: Value, beta: Value) -> bool {
        let high = self.at_least && self.value >= beta;
        let low = self.at_most && self.value <= alpha;
        self.depth >= depth && (high || low || self.at_least && self.at_most)
    }
}

/// Pairs of entries: the deepest with that index, and the latest.
pub struct Table(Vec<[Entry; 2]>);

impl Table {
    /// An empty table, of 4 MiB at most, for a search that may do `work`.
    pub fn new(work: usize) -> Self {
        let pairs = (work >> 9).clamp(1, 1 << 17).next_power_of_two();
        Self(vec![Default::default(); pairs])
    }

    /// The entry for the position with `key`, unless it was never stored or has been replaced.
    pub fn find(&self, key: u64) -> Option<Entry> {
        let pair = self.0[self.index(key)];
        pair.into_iter()
            .find(|entry| entry.key == key && entry.depth > 0)
    }

    /// Stores `entry` over an older one.
    pub fn store(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [deepest, latest] = &mut self.0[index];
        if entry.depth >= deepest.depth || entry.key == deepest.key {
            *deepest = entry;
        } else {
            *latest = entry;
        }
    }

    /// The index of the pair that `key` belongs in.
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
