//! The kernel's results for a node's children, and the order in which to search them.

use std::hint::select_unpredictable;

use super::child_features::ChildFeatures;
use super::lanes::{Counts, Lanes, MAX_LANES, Word};
use super::layout::MAX_COLUMNS;
use super::node::{Node, take_lowest};

/// The low bits of a rank, which hold its slot.
const SLOT_BITS: u64 = 8;
/// Added to every priority, so that no move's rank is negative or zero.
const BASE_PRIORITY: u64 = 1 << 32;
/// The ranks that are compared in one go.
const GROUP: usize = 4;
/// How many contexts the history scores a move in.
pub const CONTEXTS: usize = 4;
/// A slot for each move, and padding for a store past the last.
const SLOTS: usize = MAX_COLUMNS + MAX_LANES;
/// Each lane's own number.
const LANE_NUMBERS: [u64; MAX_LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// A slot for each safe move, from left to right.
#[repr(C, align(64))]
pub struct Children<W> {
    /// The cell played.
    cells: [W; SLOTS],
    /// The mover's threats, which are the child's `opponent_threats`.
    threats: [W; SLOTS],
    /// The child's safe moves.
    replies: [W; SLOTS],
    /// `priority << SLOT_BITS | slot`, or 0 where there is no move left to search.
    ranks: [u64; SLOTS],
    /// Where the history keeps each move's scores.
    pub places: [[u16; CONTEXTS]; SLOTS],
    /// How many slots are filled.
    filled: usize,
    /// The moves that have no slot yet.
    pending: W,
}

impl<W: Word> Children<W> {
    /// Room for one node's children.
    pub const fn new() -> Self {
        let slots = [W::ZERO; SLOTS];
        Self {
            cells: slots,
            threats: slots,
            replies: slots,
            ranks: [0; SLOTS],
            places: [[0; CONTEXTS]; SLOTS],
            filled: 0,
            pending: W::ZERO,
        }
    }

    /// Empties the slots, for the safe moves of `node`.
    #[inline(always)]
    pub fn start(&mut self, node: &Node<W>) {
        (self.filled, self.pending) = (0, node.safe);
    }

    /// Whether some move has no slot yet.
    #[inline(always)]
    pub fn has_pending(&self) -> bool {
        self.pending != W::ZERO
    }

    /// Takes the next `count` moves that have no slot yet, or as many as there are.
    #[inline(always)]
    pub fn take_pending(&mut self, count: usize) -> [W; MAX_LANES] {
        let mut cells = [W::ZERO; MAX_LANES];
        for cell in &mut cells[..count] {
            *cell = take_lowest(&mut self.pending);
        }
        cells
    }

    /// Stores the children in the lanes of `features`, in the next slots.
    #[inline(always)]
    pub fn fill<L: Lanes<Word = W>, const S: u64>(
        &mut self,
        features: &ChildFeatures<L, S>,
        priority: L::Counts,
    ) {
        // The remainder changes nothing, but spares every slice below its bounds check.
        let first = self.filled % MAX_COLUMNS;
        self.filled = first + L::COUNT;
        features.played.store(&mut self.cells[first..]);
        features.threats.store(&mut self.threats[first..]);
        features.replies.store(&mut self.replies[first..]);
        let base = L::Counts::splat(BASE_PRIORITY << SLOT_BITS | first as u64);
        let weighed = priority.shl(SLOT_BITS).plus(base);
        let rank = weighed.plus(Lanes::load(&LANE_NUMBERS));
        if L::COUNT < GROUP {
            self.ranks[first..][..GROUP].fill(0);
        }
        rank.where_any(features.played.folded())
            .store(&mut self.ranks[first..]);
    }

    /// Whether the move in `slot` is still to be searched.
    pub const fn is_open(&self, slot: usize) -> bool {
        self.ranks[slot] != 0
    }

    /// Whether more than one move is still to be searched.
    pub fn has_choice(&self) -> bool {
        (0..self.filled).filter(|&slot| self.is_open(slot)).count() > 1
    }

    /// Adds to the priority of a move.
    #[inline(always)]
    pub fn promote(&mut self, slot: usize, priority: u64) {
        self.ranks[slot] += priority << SLOT_BITS;
    }

    /// Drops a move if it is `refuted`, with no branch to mispredict.
    #[inline(always)]
    pub fn remove_if(&mut self, refuted: bool, slot: usize) {
        self.ranks[slot] = select_unpredictable(refuted, 0, self.ranks[slot]);
    }

    /// Returns a move that was taken, behind all those not yet taken.
    pub fn put_last(&mut self, slot: usize) {
        self.ranks[slot] = 1 << SLOT_BITS | slot as u64;
    }

    /// Takes the slot of the highest-ranked move that is left.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<usize> {
        let mut top = 0;
        let (groups, _) = self.ranks.as_chunks::<GROUP>();
        for [a, b, c, d] in groups.iter().take(self.filled.div_ceil(GROUP)) {
            top = top.max(*a.max(b).max(c.max(d)));
        }
        let slot = (top != 0).then_some(top as usize % MAX_COLUMNS)?;
        self.ranks[slot] = 0;
        Some(slot)
    }

    /// The child of `parent` in `slot`.
    #[inline(always)]
    pub fn node(&self, parent: &Node<W>, slot: usize) -> Node<W> {
        Node {
            position: parent.position.after(self.cells[slot]),
            opponent_threats: self.threats[slot],
            safe: self.replies[slot],
            last: self.cells[slot],
        }
    }
}
