//! The transposition tables of one thread: its local table, the shared one, and the opening store.

pub mod compact;
pub mod entry;
pub mod shared;
pub mod wide;

use entry::Entry;
use shared::{Format, View};

use super::lanes::Word;
use super::layout::Layout;
use super::node::BitPosition;
use crate::engine::book::{OPENING_DISCS, Opening, OpeningStore};
use crate::engine::solver::memory;

/// Positions with fewer free cells than this go to the thread's own table.
pub const ENDGAME_FREE: i32 = 15;

/// Picks the table for each position. `ENDGAME` in its methods says that it belongs in the local one.
pub struct Tables<'a, W, F: Format> {
    layout: &'a Layout<W>,
    table: View<'a, F>,
    local: &'a mut LocalTable<F::Key>,
    openings: Option<&'a dyn OpeningStore>,
    /// With this many cells free a position is early: mirror images share a key, and the
    /// opening store is used. Later positions seldom meet their mirror images.
    early_free: i32,
}

impl<'a, W: Word, F: Format> Tables<'a, W, F> {
    /// Combines the three. An opening store must be for this layout's shape.
    pub fn new(
        layout: &'a Layout<W>,
        table: View<'a, F>,
        local: &'a mut LocalTable<F::Key>,
        openings: Option<&'a dyn OpeningStore>,
    ) -> Self {
        let early_free = layout.shape.cells() as i32 - OPENING_DISCS as i32;
        Self {
            layout,
            table,
            local,
            openings,
            early_free,
        }
    }

    /// What is proven of `position`.
    #[inline(always)]
    pub fn find<const ENDGAME: bool>(&self, position: BitPosition<W>) -> Entry {
        if ENDGAME || position.free < ENDGAME_FREE {
            let key = self.plain_key(position);
            return self.local.find(key, self.table.hash(key));
        }
        let entry = self.table.find(self.key(position));
        let opening = self.opening_of(position);
        let bounds = opening.and_then(|(openings, opening)| openings.lookup(opening));
        bounds.map_or(entry, |bounds| entry.within(bounds))
    }

    /// Stores an entry that took `nodes` to prove.
    #[inline(always)]
    pub fn store<const ENDGAME: bool>(
        &mut self,
        position: BitPosition<W>,
        entry: Entry,
        nodes: u64,
    ) {
        if ENDGAME {
            let key = self.plain_key(position);
            return self.local.store(key, self.table.hash(key), entry);
        }
        self.table.store(self.key(position), entry);
        if let Some((openings, opening)) = self.opening_of(position) {
            openings.record(opening, (entry.lower(), entry.upper()), nodes);
        }
    }

    /// Starts to load what [`Self::find`] will read.
    #[inline(always)]
    pub fn prefetch<const ENDGAME: bool>(&self, position: BitPosition<W>) {
        if ENDGAME || position.free < ENDGAME_FREE {
            self.local
                .prefetch(self.table.hash(self.plain_key(position)));
        } else {
            self.table.prefetch(self.key(position));
        }
    }

    /// Well-mixed bits that identify `position`.
    pub fn hash(&self, position: BitPosition<W>) -> u64 {
        self.table.hash(self.key(position))
    }

    /// The key in the shared table: early on, the lesser of its own and its mirror image's.
    #[inline(always)]
    fn key(&self, position: BitPosition<W>) -> F::Key {
        let key = self.plain_key(position);
        if position.free < self.early_free {
            return key;
        }
        key.min(self.plain_key(position.mirror(self.layout)))
    }

    /// A number that no other position has.
    ///
    /// ```text
    ///   occupied  + bottom   | mover       The sum leaves one bit in each column, just above
    ///      .         1         1           its discs, which is why it needs the spare bit.
    ///      1         .         .           Below that mark, a set bit is the mover's disc and
    ///      1         .         1           a clear one the other side's.
    /// ```
    ///
    /// A layout with no spare bits is 64 bits wide, and its key is both of its words.
    #[inline(always)]
    fn plain_key(&self, position: BitPosition<W>) -> F::Key {
        let (mover, occupied) = (position.mover, position.occupied);
        F::key(match F::ONE_WORD || self.layout.has_spare_bits() {
            true => mover.into() | (occupied.into() + self.layout.bottom.into()),
            false => mover.into() | occupied.into() << 64,
        })
    }

    /// The opening store and its key for `position`, if there is one and the position is early.
    #[inline(always)]
    fn opening_of(&self, position: BitPosition<W>) -> Option<(&'a dyn OpeningStore, Opening)> {
        let openings = self.openings.filter(|_| position.free >= self.early_free)?;
        let (mover, occupied) = (position.mover.low(), position.occupied.low());
        Some((openings, Opening { mover, occupied }))
    }
}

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
