//! Three entries to a line, each with its whole key of 128 bits.
//!
//! **A hit is never another key's.** The whole key is compared. A key and its entry span several
//! words, so each line is a seqlock: its version is odd during a write. A reader keeps what it
//! read only if the version was even and is unchanged, which could mislead it only after 2^41
//! writes to that line during one read. No thread waits: a conflict drops a read or a write.
//!
//! ```text
//!   key 0 | key 1 | key 2 | entries 0 and 1 | version, entry 2
//! ```

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::fence;

use super::entry::Entry;
use super::shared::{Format, MIX};
use crate::engine::solver::memory::CacheLine;

/// The entries in a line.
const WAYS: usize = 3;
/// The word that holds the first two entries.
const PAIR: usize = 6;
/// The word that holds the version, above the last entry.
const VERSION: usize = 7;
/// One step of the version; the bit is set while the line is being written.
const BUSY: u64 = 1 << Entry::BITS;

/// The format for any key.
#[derive(Clone, Copy, Debug)]
pub struct Wide;

/// The key in one way of a line.
#[inline(always)]
fn key_at(line: &CacheLine, way: usize) -> u128 {
    u128::from(line.0[2 * way].load(Relaxed)) | u128::from(line.0[2 * way + 1].load(Relaxed)) << 64
}

/// Puts a key in one way of a line.
#[inline(always)]
fn set_key(line: &CacheLine, way: usize, key: u128) {
    line.0[2 * way].store(key as u64, Relaxed);
    line.0[2 * way + 1].store((key >> 64) as u64, Relaxed);
}

/// The line's entries, given its version word.
#[inline(always)]
fn entries(line: &CacheLine, version: u64) -> [Entry; WAYS] {
    let pair = line.0[PAIR].load(Relaxed);
    [pair, pair >> 32, version].map(Entry::unpack)
}

/// Writes the entries, and opens the line to readers under the version after `old`.
#[inline(always)]
fn publish(line: &CacheLine, [first, second, last]: [Entry; WAYS], old: u64) {
    line.0[PAIR].store(first.pack() | second.pack() << 32, Relaxed);
    let version = (old & !(BUSY - 1)).wrapping_add(2 * BUSY);
    line.0[VERSION].store(version | last.pack(), Release);
}

impl Format for Wide {
    type Key = u128;
    const WAYS: u64 = WAYS as u64;
    const ONE_WORD: bool = false;

    #[inline(always)]
    fn key(wide: u128) -> u128 {
        wide
    }

    #[inline(always)]
    fn hash(self, key: u128) -> u64 {
        let fold = |word: u64| {
            let product = u128::from(word) * u128::from(MIX);
            product as u64 ^ (product >> 64) as u64
        };
        fold(key as u64 ^ fold((key >> 64) as u64))
    }

    #[inline(always)]
    fn find(self, line: &CacheLine, key: u128) -> Entry {
        let version = line.0[VERSION].load(Acquire);
        let mut found = Entry::default();
        for (way, entry) in entries(line, version).into_iter().enumerate() {
            found = std::hint::select_unpredictable(key_at(line, way) == key, entry, found);
        }
        fence(Acquire);
        let unchanged = version & BUSY == 0 && line.0[VERSION].load(Relaxed) == version;
        if unchanged { found } else { Entry::default() }
    }

    #[inline(always)]
    fn store(self, line: &CacheLine, key: u128, entry: Entry) {
        let version = line.0[VERSION].load(Relaxed) & !BUSY;
        let locked = line.0[VERSION].compare_exchange(version, version | BUSY, Acquire, Relaxed);
        if locked.is_err() {
            return;
        }
        fence(Release);
        let mut entries = entries(line, version);
        if let Some(way) = (0..WAYS).find(|&way| key_at(line, way) == key) {
            entries[way] = entries[way].merge(entry);
        } else {
            let cheapest = (0..WAYS).min_by_key(|&way| entries[way].pack());
            let way = cheapest.unwrap_or(0);
            set_key(line, way, key);
            entries[way] = entry;
        }
        publish(line, entries, version);
    }

    fn split(self, from: &CacheLine, to: &CacheLine, bit: u64) {
        let version = from.0[VERSION].load(Relaxed);
        let (mut kept, mut moved) = (entries(from, version), [Entry::default(); WAYS]);
        for way in (0..WAYS).filter(|&way| self.hash(key_at(from, way)) & bit != 0) {
            set_key(to, way, key_at(from, way));
            moved[way] = std::mem::take(&mut kept[way]);
        }
        publish(from, kept, version);
        publish(to, moved, 0);
    }
}
