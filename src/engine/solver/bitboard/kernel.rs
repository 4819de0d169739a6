//! Looks at a node's children several at a time, in whichever lanes it is given.

use std::ops::ControlFlow::{self, Break, Continue};

use super::children::Children;
use super::lanes::{Lanes, MAX_LANES, Word};
use super::layout::{Layout, MAX_COLUMNS};
use super::node::{Node, win_with};
use super::order;
use super::outlook::Outlook;
use super::pairing::Plan;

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
    let outlook = Outlook::<L, S>::new(layout, node, played);
    if played.where_none(outlook.replies).occupied_lanes() != 0 {
        return Break(win_with(node.free() - 2));
    }
    if win_with(node.free() - 4) < target {
        return Continue(());
    }
    let plan = Plan::new(&outlook, node.free() % 2 == 0);
    planned_score(&outlook, &plan, target)?;
    let forced = node.safe & node.safe.minus(Word::ONE) == Word::ZERO;
    let centrality = L::load(&layout.centrality[first..]);
    let merit = match forced {
        true => L::splat(Word::ZERO),
        false => order::merit(&outlook, &plan, centrality, order::weights(node, target)),
    };
    children.fill(first, &outlook, merit);
    Continue(())
}

/// Breaks with the score that the pairing plan secures after some move, if that meets the target.
#[inline(always)]
fn planned_score<L: Lanes, const S: u64>(
    outlook: &Outlook<L, S>,
    plan: &Plan<L>,
    target: i32,
) -> ControlFlow<i32> {
    let holds = outlook.played.where_none(plan.escapes);
    if holds.occupied_lanes() == 0 {
        return Continue(());
    }
    let mut free = [L::Word::ZERO; MAX_LANES];
    plan.free_at_win(outlook).where_any(holds).store(&mut free);
    let most = free[..L::COUNT]
        .iter()
        .fold(0, |most, free| most.max(free.low()));
    match win_with(most as i32) {
        score if score >= target => Break(score),
        _ => Continue(()),
    }
}
