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
        let tells = if self.wins {
            self.depth <= depth
        } else {
            self.depth >= depth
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
        Self(
            hash[0],
            hash[1] & TAG << 1 | u64::from(attacker_moves) << 32,
        )
    }

    /// Whether the two words of an entry are for this key.
    fn owns(self, slot: &[AtomicU64]) -> bool {
        slot[0].load(Relaxed) == self.0 && slot[1].load(Relaxed) & TAG == self.1
    }
}

/// Four entries of two words to a cache line. The shallowest makes room for a new one.
pub struct Table(CacheLines);

impl Table {
    /// An empty table of `bytes`.
    pub fn new(bytes: usize) -> io::Result<Self> {
        CacheLines::new(bytes).map(Self)
    }

    /// The entry for `key`, or one that tells nothing.
    #[inline(always)]
    pub fn find(&self, key: Key) -> Entry {
        let slot = self.slots(key).find(|slot| key.owns(slot));
        slot.map_or_else(Entry::default, |slot| Entry::unpack(slot[1].load(Relaxed)))
    }

    /// Stores `entry` over the one for the same `key`, or else over the shallowest.
    #[inline(always)]
    pub fn store(&self, key: Key, entry: Entry) {
        let worth = |slot: &&[AtomicU64]| (!key.owns(slot), slot[1].load(Relaxed) as u16);
        if let Some(slot) = self.slots(key).min_by_key(worth) {
            slot[0].store(key.0, Relaxed);
            slot[1].store(key.1 | entry.pack(), Relaxed);
        }
    }

    /// The entries among which `key` belongs.
    #[inline(always)]
    fn slots(&self, key: Key) -> impl Iterator<Item = &[AtomicU64]> {
        let lines = self.0.as_slice();
        let index = (u128::from(key.0) * lines.len() as u128) >> 64;
        lines[index as usize].0.chunks_exact(2)
    }
}
