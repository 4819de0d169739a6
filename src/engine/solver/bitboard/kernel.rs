//! The kernel: evaluates a node's children several at a time, one to a SIMD lane.

use std::ops::ControlFlow::{self, Break, Continue};

use super::child_features::ChildFeatures;
use super::children::Children;
use super::claimeven::Claimeven;
use super::lanes::{Counts, Lanes, MAX_LANES, Word};
use super::layout::Layout;
use super::node::{Node, win_score};
use super::{follow_up, move_order};

/// Less than any score.
const UNPROVEN: i32 = i32::MIN;

/// One build of [`expand`]. It is a call of its own: inlined into a loop, its constants
/// are hoisted out and spilled.
type Expand<W> = fn(&Layout<W>, &Node<W>, i32, &mut Children<W>) -> ControlFlow<i32, i32>;

/// A build of the kernel that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel<W> {
    pub expand: Expand<W>,
}

impl<W: Word> Kernel<W> {
    /// The build that runs on any processor, one child at a time.
    pub fn scalar<const S: u64>() -> Self {
        Self {
            expand: expand::<W, S>,
        }
    }

    /// Fills in all of a node's children, or breaks with a score that meets the target. The
    /// result is the same in every build.
    #[inline(always)]
    pub fn expand(
        self,
        layout: &Layout<W>,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
    ) -> ControlFlow<i32> {
        children.start(node);
        let mut proven = UNPROVEN;
        while children.has_pending() {
            proven = proven.max((self.expand)(layout, node, target, children)?);
        }
        match proven >= target {
            true => Break(proven),
            false => Continue(()),
        }
    }
}

/// Fills in the next register's worth of children. Breaks with the score of a win in two, or
/// continues with the best that a plan proves. Where only a win in two can meet the target,
/// nothing else is looked for.
#[inline(always)]
pub fn expand<L: Lanes, const S: u64>(
    layout: &Layout<L::Word>,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> ControlFlow<i32, i32> {
    let cells = children.take_pending(L::COUNT);
    let features = ChildFeatures::<L, S>::new(layout, node, L::load(&cells));
    let unanswered = features.played.where_none(features.replies);
    if unanswered.occupied_lanes() != 0 {
        return Break(win_score(node.free() - 2));
    }
    if win_score(node.free() - 4) < target {
        return Continue(UNPROVEN);
    }
    let (proven, opponent_windows) = follow_plan(&features, node, target);
    if proven >= target {
        return Continue(proven);
    }
    let mut priority = Lanes::splat(0);
    if node.has_choice() {
        let centrality = centrality::<L>(layout, &cells);
        let case = move_order::case(node, target);
        priority = move_order::priority(&features, opponent_windows, centrality, case);
    }
    children.fill(&features, priority);
    Continue(proven)
}

/// The best score that a plan proves after any of the moves, and the windows that each leaves to
/// the other side. The plan need only last to the horizon, if that is near and no win is needed.
#[inline(always)]
fn follow_plan<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    node: &Node<L::Word>,
    target: i32,
) -> (i32, L) {
    let (odd, horizon) = (node.free() % 2 == 0, node.horizon(target));
    if target <= 0 && horizon <= follow_up::MAX_HORIZON {
        let windows = follow_up::opponent_windows(features, odd, horizon);
        let holds = features.played.where_none(windows).occupied_lanes() != 0;
        return (if holds { target } else { UNPROVEN }, windows);
    }
    let claimeven = Claimeven::new(features, odd);
    let holds = features.played.where_none(claimeven.opponent_windows);
    if holds.occupied_lanes() == 0 {
        return (UNPROVEN, claimeven.opponent_windows);
    }
    let free = claimeven.free_at_win(features).where_any(holds.folded());
    let most = free.to_array().into_iter().fold(0, u64::max);
    (win_score(most as i32), claimeven.opponent_windows)
}

/// How far the column of each lane's cell is from the nearer side.
#[inline(always)]
fn centrality<L: Lanes>(layout: &Layout<L::Word>, cells: &[L::Word; MAX_LANES]) -> L::Counts {
    let mut lanes = [0; MAX_LANES];
    for (lane, &cell) in lanes[..L::COUNT].iter_mut().zip(cells) {
        *lane = layout.centrality(cell);
    }
    Lanes::load(&lanes)
}
