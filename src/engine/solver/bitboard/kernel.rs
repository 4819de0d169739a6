//! The kernel: evaluates a node's children several at a time, one to a SIMD lane.

use std::ops::ControlFlow::{self, Break, Continue};

use super::child_features::ChildFeatures;
use super::children::Children;
use super::claimeven::Claimeven;
use super::lanes::{Lanes, MAX_LANES, Word};
use super::layout::{Layout, MAX_COLUMNS};
use super::move_order;
use super::node::{Node, win_score};

/// One build of [`expand`]. It is a call of its own: inlined into a loop, its constants
/// are hoisted out and spilled.
type Expand<W> = fn(&Layout<W>, &Node<W>, i32, usize, &mut Children<W>) -> ControlFlow<i32>;

/// A build of the kernel that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel<W> {
    pub expand: Expand<W>,
    pub lanes: usize,
}

impl<W: Word> Kernel<W> {
    /// The build that runs on any processor, one child at a time.
    pub fn scalar<const S: u64>() -> Self {
        Self {
            expand: expand::<W, S>,
            lanes: 1,
        }
    }

    /// Fills in all of a node's children, or breaks with a score that meets the target.
    #[inline(always)]
    pub fn expand(
        self,
        layout: &Layout<W>,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
    ) -> ControlFlow<i32> {
        if layout.shape.columns() <= self.lanes {
            return (self.expand)(layout, node, target, 0, children);
        }
        children.clear(layout);
        let mut pending = node.safe;
        while pending != W::ZERO {
            let first = layout.column_of(pending);
            (self.expand)(layout, node, target, first, children)?;
            pending = pending & layout.from_column[first + self.lanes];
        }
        Continue(())
    }
}

/// Fills in one register's worth of children from column `first` on, or breaks with a score that
/// meets the target. Where only a win in two can meet it, nothing else is looked for.
#[inline(always)]
pub fn expand<L: Lanes, const S: u64>(
    layout: &Layout<L::Word>,
    node: &Node<L::Word>,
    target: i32,
    first: usize,
    children: &mut Children<L::Word>,
) -> ControlFlow<i32> {
    // The remainder changes nothing, but spares every slice below its bounds check.
    let first = first % MAX_COLUMNS;
    let played = L::load(&layout.columns[first..]) & L::splat(node.safe);
    let features = ChildFeatures::<L, S>::new(layout, node, played);
    if played.where_none(features.replies).occupied_lanes() != 0 {
        return Break(win_score(node.free() - 2));
    }
    if win_score(node.free() - 4) < target {
        return Continue(());
    }
    let claimeven = Claimeven::new(&features, node.free() % 2 == 0);
    claimeven_score(&features, &claimeven, target)?;
    // At most one safe move: `x & (x - 1)` clears the lowest set bit.
    let forced = node.safe & node.safe.minus(Word::ONE) == Word::ZERO;
    let centrality = L::load(&layout.centrality[first..]);
    let priority = match forced {
        true => L::splat(Word::ZERO),
        false => move_order::priority(
            &features,
            &claimeven,
            centrality,
            move_order::weights(node, target),
        ),
    };
    children.fill(first, &features, priority);
    Continue(())
}

/// Breaks with the score that claimeven proves after some move, if that meets the target.
#[inline(always)]
fn claimeven_score<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    claimeven: &Claimeven<L>,
    target: i32,
) -> ControlFlow<i32> {
    let holds = features.played.where_none(claimeven.opponent_windows);
    if holds.occupied_lanes() == 0 {
        return Continue(());
    }
    let mut free = [L::Word::ZERO; MAX_LANES];
    claimeven
        .free_at_win(features)
        .where_any(holds)
        .store(&mut free);
    let most = free[..L::COUNT]
        .iter()
        .fold(0, |most, free| most.max(free.low()));
    match win_score(most as i32) {
        score if score >= target => Break(score),
        _ => Continue(()),
    }
}
