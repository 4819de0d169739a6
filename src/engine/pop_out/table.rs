//! The transposition table of the search for wins. It holds for one set of repeated positions.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::solver::memory::CacheLines;

/// The bits of an entry's second word that belong to its key.
const TAG: u64 = !0 << 32;

/// What is known of the attacker's win from one position. Depths count the attacker's moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// Whether the attacker wins within `depth`; otherwise there is no win within it.
    pub wins: bool,
    /// 0 in an unused entry.
    pub depth: u16,
    /// The move that last decided the position for the side to move.
    pub best: Option<u8>,
}

impl Entry {
    /// Whether the attacker wins within `depth`, if this entry tells.
    pub fn answer(self, depth: u16) -> Option<bool> {
        let tells = match self.wins {
            true => self.depth <= depth,
            false => self.depth >= depth,
        };
        tells.then_some(self.wins)
    }

    /// The entry in the lower half of a word.
    fn pack(self) -> u64 {
        u64::from(self.depth)
            | u64::from(self.best.unwrap_or(u8::MAX)) << 16
            | u64::from(self.wins) << 24
    }

    /// The opposite of [`pack`](Self::pack).
    fn unpack(word: u64) -> Self {
        Self {
            wins: word >> 24 & 1 != 0,
            depth: word as u16,
            best: Some((word >> 16) as u8).filter(|&id| id != u8::MAX),
        }
    }
}

/// A position and whose turn it is: exact on a board of up to 64 bits, and else a hash of 95 bits.
#[derive(Clone, Copy)]
pub struct Key(u64, u64);

impl Key {
    /// The key for the `hash` of a position.
    pub fn new(hash: [u64; 2], attacker_moves: bool) -> Self {
        let tag = hash[1] & TAG << 1 | u64::from(attacker_moves) << 32;
        Self(hash[0], tag)
    }

    /// Whether the two words of an entry are for this key.
    fn owns(self, slot: &[AtomicU64]) -> bool {
        slot[0].load(Relaxed) == self.0 && slot[1].load(Relaxed) & TAG == self.1
    }
}

/// Four entries of two words to a cache line. The shallowest makes room for a new one.
///
/// The part in use doubles as it fills, since touching all of the memory can take a second.
pub struct Table {
    memory: CacheLines,
    /// The lines in use, which is a power of two.
    lines: usize,
    stores: usize,
}

impl Table {
    /// An empty table that may grow to `bytes`.
    pub fn new(bytes: usize) -> io::Result<Self> {
        CacheLines::new(bytes).map(|memory| Self {
            memory,
            lines: 1,
            stores: 0,
        })
    }

    /// The entry for `key`, or one that tells nothing.
    #[inline(always)]
    pub fn find(&self, key: Key) -> Entry {
        let slot = self.slots(key).find(|slot| key.owns(slot));
        slot.map_or_else(Entry::default, |slot| Entry::unpack(slot[1].load(Relaxed)))
    }

    /// Stores `entry` over the one for the same `key`, or else over the shallowest.
    #[inline(always)]
    pub fn store(&mut self, key: Key, entry: Entry) {
        self.stores += 1;
        if self.stores > 2 * self.lines && 2 * self.lines <= self.memory.as_slice().len() {
            self.grow();
        }
        let priority = |slot: &&[AtomicU64]| (!key.owns(slot), slot[1].load(Relaxed) as u16);
        if let Some(slot) = self.slots(key).min_by_key(priority) {
            slot[0].store(key.0, Relaxed);
            slot[1].store(key.1 | entry.pack(), Relaxed);
        }
    }

    /// Doubles the lines in use, and moves the entries that now belong in the upper half.
    #[cold]
    fn grow(&mut self) {
        let (lower, upper) = self.memory.as_slice().split_at(self.lines);
        for (from, to) in lower.iter().zip(upper) {
            for (from, to) in from.0.chunks_exact(2).zip(to.0.chunks_exact(2)) {
                if index_bits(from[0].load(Relaxed)) & self.lines != 0 {
                    for (from, to) in from.iter().zip(to) {
                        to.store(from.load(Relaxed), Relaxed);
                        from.store(0, Relaxed);
                    }
                }
            }
        }
        self.lines *= 2;
    }

    /// The entries among which `key` belongs.
    #[inline(always)]
    fn slots(&self, key: Key) -> impl Iterator<Item = &[AtomicU64]> {
        let index = index_bits(key.0) & (self.lines - 1);
        self.memory.as_slice()[index].0.chunks_exact(2)
    }
}

/// The part of a key's first word that chooses its line: the upper half, which is the better mixed.
const fn index_bits(word: u64) -> usize {
    (word >> 32) as usize
}
