//! Where one thread keeps what it proves: its own small table, the shared one, and the archive.

use super::lanes::Word;
use super::layout::Layout;
use super::node::Position;
use super::table::{Entry, Format, Recent, View};
use crate::engine::solver::archive::{ARCHIVE_DISCS, Archive, Opening};

/// Positions with fewer free cells than this go to the thread's own table.
pub const NEAR_FREE: i32 = 15;

/// All that one thread can remember. `NEAR` in its methods promises a position near the end.
pub struct Recall<'a, W, F: Format> {
    layout: &'a Layout<W>,
    table: View<'a, F>,
    recent: &'a mut Recent<F::Key>,
    archive: Option<&'a dyn Archive>,
    /// With this many cells free a position is early: mirror images share a key, and the
    /// archive is asked. Later positions seldom meet their mirror images.
    early_free: i32,
}

impl<'a, W: Word, F: Format> Recall<'a, W, F> {
    /// Joins the three places. An archive must be for this layout's shape.
    pub fn new(
        layout: &'a Layout<W>,
        table: View<'a, F>,
        recent: &'a mut Recent<F::Key>,
        archive: Option<&'a dyn Archive>,
    ) -> Self {
        let early_free = layout.shape.cells() as i32 - ARCHIVE_DISCS as i32;
        Self {
            layout,
            table,
            recent,
            archive,
            early_free,
        }
    }

    /// What is proven of `position`.
    #[inline(always)]
    pub fn find<const NEAR: bool>(&self, position: Position<W>) -> Entry {
        if NEAR || position.free < NEAR_FREE {
            let key = self.plain_key(position);
            return self.recent.find(key, self.table.hash(key));
        }
        let entry = self.table.find(self.key(position));
        match self.archive_for(position) {
            Some((archive, opening)) => archive
                .recall(opening)
                .map_or(entry, |bounds| entry.within(bounds)),
            None => entry,
        }
    }

    /// Remembers an entry that took `nodes` to prove.
    #[inline(always)]
    pub fn store<const NEAR: bool>(&mut self, position: Position<W>, entry: Entry, nodes: u64) {
        if NEAR {
            let key = self.plain_key(position);
            return self.recent.store(key, self.table.hash(key), entry);
        }
        self.table.store(self.key(position), entry);
        if let Some((archive, opening)) = self.archive_for(position) {
            archive.note(opening, (entry.lower(), entry.upper()), nodes);
        }
    }

    /// Starts to load what [`Self::find`] will read.
    #[inline(always)]
    pub fn prefetch<const NEAR: bool>(&self, position: Position<W>) {
        if NEAR || position.free < NEAR_FREE {
            self.recent
                .prefetch(self.table.hash(self.plain_key(position)));
        } else {
            self.table.prefetch(self.key(position));
        }
    }

    /// Well-mixed bits that stand for `position`.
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
    fn plain_key(
        &self,
        Position {
            mover, occupied, ..
        }: Position<W>,
    ) -> F::Key {
        F::key(match F::ONE_WORD || self.layout.has_spare_bits() {
            true => (mover | occupied.plus(self.layout.bottom)).into(),
            false => mover.into() | occupied.into() << 64,
        })
    }

    /// The archive and its name for `position`, if there is one and the position is early.
    #[inline(always)]
    fn archive_for(&self, position: Position<W>) -> Option<(&'a dyn Archive, Opening)> {
        let archive = self.archive.filter(|_| position.free >= self.early_free)?;
        let (mover, occupied) = (position.mover.low(), position.occupied.low());
        Some((archive, Opening { mover, occupied }))
    }
}
