//! The kernel's results for a node's children, and the order in which to search them.

use std::hint::select_unpredictable;

use super::child_features::ChildFeatures;
use super::lanes::{Lanes, Word};
use super::layout::{Layout, MAX_COLUMNS, SLOTS};
use super::node::Node;

/// The low bits of a rank, which hold its column.
const COLUMN_BITS: u64 = 8;
/// Added to every priority, so that no move's rank is negative or zero.
const BASE_PRIORITY: u64 = 1 << 32;
/// The ranks that are compared in one go.
const GROUP: usize = 8;

/// A slot for each column.
#[repr(C, align(64))]
pub struct Children<W> {
    /// The mover's threats, which are the child's `opponent_threats`.
    threats: [W; SLOTS],
    /// The child's safe moves.
    replies: [W; SLOTS],
    /// `priority << COLUMN_BITS | column`, or 0 where there is no move left to search.
    ranks: [W; SLOTS],
}

impl<W: Word> Children<W> {
    /// Room for one node's children.
    pub const fn new() -> Self {
        let slots = [W::ZERO; SLOTS];
        Self {
            threats: slots,
            replies: slots,
            ranks: slots,
        }
    }

    /// Removes the moves of the last node.
    #[inline(always)]
    pub fn clear(&mut self, layout: &Layout<W>) {
        for group in self.ranks.as_chunks_mut().0.iter_mut().take(groups(layout)) {
            *group = [W::ZERO; GROUP];
        }
    }

    /// Stores the children in the lanes of `features`, which start at column `first`.
    #[inline(always)]
    pub fn fill<L: Lanes<Word = W>, const S: u64>(
        &mut self,
        first: usize,
        features: &ChildFeatures<L, S>,
        priority: L,
    ) {
        features.threats.store(&mut self.threats[first..]);
        features.replies.store(&mut self.replies[first..]);
        let priority = priority
            .plus(L::splat(BASE_PRIORITY.into()))
            .shl(COLUMN_BITS);
        let rank = priority | L::load(&features.layout.indexes[first..]);
        rank.where_any(features.played)
            .store(&mut self.ranks[first..]);
    }

    /// Adds to the priority of a move.
    #[inline(always)]
    pub fn promote(&mut self, column: usize, priority: u64) {
        self.ranks[column] = self.ranks[column].plus((priority << COLUMN_BITS).into());
    }

    /// Drops a move if it is `refuted`, with no branch to mispredict.
    #[inline(always)]
    pub fn remove_if(&mut self, refuted: bool, column: usize) {
        self.ranks[column] = select_unpredictable(refuted, W::ZERO, self.ranks[column]);
    }

    /// Returns a move that was taken, behind all those not yet taken.
    pub fn put_last(&mut self, column: usize) {
        self.ranks[column] = (1 << COLUMN_BITS | column as u64).into();
    }

    /// Takes the column of the highest-ranked move that is left.
    #[inline(always)]
    pub fn take_best(&mut self, layout: &Layout<W>) -> Option<usize> {
        let mut top = 0;
        let (ranks, _) = self.ranks.as_chunks::<GROUP>();
        for group in ranks.iter().take(groups(layout)) {
            let pair = |index: usize| group[index].low().max(group[index + 1].low());
            top = top.max(pair(0).max(pair(2)).max(pair(4).max(pair(6))));
        }
        let column = (top != 0).then_some(top as usize % MAX_COLUMNS)?;
        self.ranks[column] = W::ZERO;
        Some(column)
    }

    /// The child of `parent` in `column`.
    #[inline(always)]
    pub fn node(&self, layout: &Layout<W>, parent: &Node<W>, column: usize) -> Node<W> {
        Node {
            position: parent.position.after(parent.safe & layout.columns[column]),
            opponent_threats: self.threats[column],
            safe: self.replies[column],
        }
    }
}

/// How many groups of ranks the board's columns take.
#[inline(always)]
fn groups<W>(layout: &Layout<W>) -> usize {
    layout.shape.columns().div_ceil(GROUP)
}
