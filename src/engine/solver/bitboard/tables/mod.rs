//! The transposition tables of one thread: its local table, the shared one, and the opening store.

pub mod compact;
pub mod entry;
pub mod local;
pub mod shared;
pub mod wide;

use super::lanes::Word;
use super::layout::Layout;
use super::node::Position;
use crate::engine::book::{OPENING_DISCS, Opening, OpeningStore};
use entry::Entry;
use local::LocalTable;
use shared::{Format, View};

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
    pub fn find<const ENDGAME: bool>(&self, position: Position<W>) -> Entry {
        if ENDGAME || position.free < ENDGAME_FREE {
            let key = self.plain_key(position);
            return self.local.find(key, self.table.hash(key));
        }
        let entry = self.table.find(self.key(position));
        match self.opening_of(position) {
            Some((openings, opening)) => openings
                .lookup(opening)
                .map_or(entry, |bounds| entry.within(bounds)),
            None => entry,
        }
    }

    /// Stores an entry that took `nodes` to prove.
    #[inline(always)]
    pub fn store<const ENDGAME: bool>(&mut self, position: Position<W>, entry: Entry, nodes: u64) {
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
    pub fn prefetch<const ENDGAME: bool>(&self, position: Position<W>) {
        if ENDGAME || position.free < ENDGAME_FREE {
            self.local
                .prefetch(self.table.hash(self.plain_key(position)));
        } else {
            self.table.prefetch(self.key(position));
        }
    }

    /// Well-mixed bits that identify `position`.
    pub fn hash(&self, position: Position<W>) -> u64 {
        self.table.hash(self.key(position))
    }

    /// The key in the shared table: early on, the lesser of its own and its mirror image's.
    #[inline(always)]
    fn key(&self, position: Position<W>) -> F::Key {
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
    fn plain_key(&self, position: Position<W>) -> F::Key {
        let (mover, occupied) = (position.mover, position.occupied);
        F::key(match F::ONE_WORD || self.layout.has_spare_bits() {
            true => mover.into() | (occupied.into() + self.layout.bottom.into()),
            false => mover.into() | occupied.into() << 64,
        })
    }

    /// The opening store and its key for `position`, if there is one and the position is early.
    #[inline(always)]
    fn opening_of(&self, position: Position<W>) -> Option<(&'a dyn OpeningStore, Opening)> {
        let openings = self.openings.filter(|_| position.free >= self.early_free)?;
        let (mover, occupied) = (position.mover.low(), position.occupied.low());
        Some((openings, Opening { mover, occupied }))
    }
}
