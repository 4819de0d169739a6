//! Eight entries to a line, for keys of up to 56 bits.
//!
//! **A hit is never another key's.** A key is split into its low `first_bits` and the rest, its
//! tag. A slot holds the whole tag. The low bits of its line's index are the key's low bits
//! xor a function of the tag, so the line and the tag together give back the whole key. A slot
//! is one atomic word, so no reader can pair one key's tag with another's bounds.
//!
//! ```text
//!   key   | tag | low |      slot   | tag | entry |      index   ...| low ^ mix(tag) |
//! ```

use std::sync::atomic::Ordering::Relaxed;

use super::entry::Entry;
use super::shared::{Format, MIX};
use crate::engine::solver::memory::{CacheLine, LINE_WORDS};

/// The format in which the line's index stands for a part of the key.
#[derive(Clone, Copy, Debug)]
pub struct Compact {
    first_bits: u32,
}

impl Compact {
    /// The format for a table that starts with this many bits of index, if such keys fit it.
    pub fn new(key_bits: u32, first_bits: u32) -> Option<Self> {
        (key_bits + Entry::BITS <= u64::BITS + first_bits).then_some(Self { first_bits })
    }

    /// The key's tag, where it lies in a slot.
    #[inline(always)]
    const fn tag(self, key: u64) -> u64 {
        key >> self.first_bits << Entry::BITS
    }
}

impl Format for Compact {
    type Key = u64;
    const WAYS: u64 = LINE_WORDS as u64;
    const ONE_WORD: bool = true;

    #[inline(always)]
    fn key(wide: u128) -> u64 {
        wide as u64
    }

    #[inline(always)]
    fn hash(self, key: u64) -> u64 {
        key ^ (key >> self.first_bits).wrapping_mul(MIX) >> 32
    }

    #[inline(always)]
    fn find(self, line: &CacheLine, key: u64) -> Entry {
        // Only a slot with the same tag leaves nothing above the entry's bits.
        let tag = self.tag(key);
        let least_xor = line
            .0
            .iter()
            .fold(u64::MAX, |least, slot| least.min(slot.load(Relaxed) ^ tag));
        let found = std::hint::select_unpredictable(least_xor >> Entry::BITS == 0, least_xor, 0);
        Entry::unpack(found)
    }

    #[inline(always)]
    fn store(self, line: &CacheLine, key: u64, entry: Entry) {
        let tag = self.tag(key);
        let mut cheapest = u64::MAX;
        for (index, slot) in line.0.iter().enumerate() {
            let word = slot.load(Relaxed);
            if (word ^ tag) >> Entry::BITS == 0 {
                return slot.store(tag | entry.merge(Entry::unpack(word)).pack(), Relaxed);
            }
            cheapest = cheapest.min(Entry::unpack(word).pack() << 8 | index as u64);
        }
        line.0[cheapest as usize % LINE_WORDS].store(tag | entry.pack(), Relaxed);
    }

    fn split(self, from: &CacheLine, to: &CacheLine, bit: u64) {
        for (old, new) in from.0.iter().zip(&to.0) {
            // `bit` is above the key's low bits, so the tag alone decides it.
            let word = old.load(Relaxed);
            let moves = self.hash(word >> Entry::BITS << self.first_bits) & bit != 0;
            let moved = std::hint::select_unpredictable(moves, word, 0);
            new.store(moved, Relaxed);
            old.store(word ^ moved, Relaxed);
        }
    }
}
