//! One thread's own small transposition table, for positions near the end of the game.
//!
//! Such positions are most of a search, and are met again soon or never, so they stay out of
//! the shared table and its waits for memory. A slot holds a whole key, so a hit is that key's.

use super::entry::Entry;
use crate::engine::solver::memory;

/// The most bytes that one takes, so that it stays in the processor's cache.
const MAX_BYTES: usize = 1 << 19;

/// The latest entry for each value of a hash.
#[derive(Clone, Debug)]
pub struct LocalTable<K>(Box<[(K, Entry)]>);

impl<K: Copy + Default + Eq> LocalTable<K> {
    /// An empty table of at most `bytes`, and of at least one slot.
    pub fn new(bytes: usize) -> Self {
        let slots = (bytes.min(MAX_BYTES) / size_of::<(K, Entry)>()).max(1);
        Self(vec![Default::default(); 1 << slots.ilog2()].into())
    }

    /// Starts to load the slot for this hash.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        memory::prefetch(&self.0[self.index(hash)]);
    }

    /// What is proven of `key`.
    #[inline(always)]
    pub fn find(&self, key: K, hash: u64) -> Entry {
        let (held, entry) = self.0[self.index(hash)];
        std::hint::select_unpredictable(held == key, entry, Entry::default())
    }

    /// Stores an entry, replacing whatever its slot held.
    #[inline(always)]
    pub fn store(&mut self, key: K, hash: u64, entry: Entry) {
        self.0[self.index(hash)] = (key, entry);
    }

    /// The slot for a hash.
    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}
