//! Looks at all of a node's children at once, in the widest registers that the processor has.

#![allow(unsafe_code)]

use super::lanes::{Lanes, Word};
use super::layout::{Layout, SLOTS};
use super::node::{Node, win_with};
use super::order;
use super::outlook::Outlook;
use super::pairing::Plan;
use super::weights::WEIGHTS;
use super::windows::ANY_LENGTH;

/// What is known of each child, by its column.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Children<W> {
    /// The mover's threats, which are the child's dangers.
    pub threats: [W; SLOTS],
    /// The child's safe moves.
    pub replies: [W; SLOTS],
    /// The discs of the child's mover that its key must tell apart.
    pub essential: [W; SLOTS],
    /// How promising the move looks: signed, in the low 64 bits.
    pub merit: [W; SLOTS],
    /// Bit `i` says whether column `i` is a safe move, and so has its slots filled.
    pub columns: u64,
}

impl<W: Word> Children<W> {
    /// Room for one node's children.
    pub const fn new() -> Self {
        let slots = [W::ZERO; SLOTS];
        Self {
            threats: slots,
            replies: slots,
            essential: slots,
            merit: slots,
            columns: 0,
        }
    }
}

/// Fills in a node's children, or returns a score of at least the target that one is sure to get.
///
/// The node has a safe move and at least three free cells, and a win in two meets the target.
pub type Kernel<W> = fn(&Layout<W>, &Node<W>, i32, &mut Children<W>) -> Option<i32>;

/// The kernel that runs on any processor.
pub fn portable<W: Word>(layout: &Layout<W>) -> Kernel<W> {
    match layout.connect {
        4 => expand::<W, 4>,
        _ => expand::<W, ANY_LENGTH>,
    }
}

/// Every kernel for 64-bit boards that this processor can run, the fastest first.
pub fn available(layout: &Layout<u64>) -> Vec<Kernel<u64>> {
    let mut kernels = Vec::new();
    #[cfg(target_arch = "x86_64")]
    kernels.extend(match layout.connect {
        4 => x86::detect::<4>(),
        _ => x86::detect::<ANY_LENGTH>(),
    });
    kernels.push(portable(layout));
    kernels
}

/// The one kernel, for lanes `L` and a winning length `N`.
#[inline(always)]
fn expand<L: Lanes, const N: u64>(
    layout: &Layout<L::Word>,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> Option<i32> {
    let odd = node.free % 2 == 0;
    let weights =
        &WEIGHTS[layout.shape.rows() % 2 * 4 + usize::from(odd) * 2 + usize::from(target > 0)];
    let mut pending = node.safe;
    children.columns = 0;
    while pending != Word::ZERO {
        let first = if L::COUNT >= layout.shape.columns() {
            0
        } else {
            usize::from(layout.column_of[pending.lowest() % 128]) % 64
        };
        let played = L::load(&layout.columns[first..]) & L::splat(pending);
        let outlook = Outlook::<L, N>::new(layout, node, played);
        if played.where_none(outlook.replies).occupied_lanes() != 0 {
            return Some(win_with(node.free - 2));
        }
        let plan = Plan::new(&outlook, odd);
        if let Some(score) = planned_score(&plan, played, target) {
            return Some(score);
        }
        outlook.threats.store(&mut children.threats[first..]);
        outlook.replies.store(&mut children.replies[first..]);
        outlook
            .essential_theirs()
            .store(&mut children.essential[first..]);
        let centrality = L::load(&layout.centrality[first..]);
        order::merit(&order::features(&outlook, &plan, centrality), weights)
            .store(&mut children.merit[first..]);
        children.columns |= played.occupied_lanes() << first;
        let next = first + L::COUNT;
        if next >= layout.shape.columns() {
            break;
        }
        pending = pending & (!L::Word::ZERO).up(next as u64 * layout.stride);
    }
    None
}

/// The score that the pairing plan secures after one of the moves, if that meets the target.
#[inline(always)]
fn planned_score<L: Lanes>(plan: &Plan<L>, played: L, target: i32) -> Option<i32> {
    let holds = played.where_none(plan.escapes);
    if holds.occupied_lanes() == 0 {
        return None;
    }
    // The winning disc comes at the latest when only it and the unreached cells are free.
    let mut spare = [L::Word::ZERO; super::lanes::MAX_LANES];
    let one = L::splat(Word::ONE);
    let free = plan.unreached.count().plus(one);
    free.where_any(plan.wins).where_any(holds).store(&mut spare);
    let best = spare[..L::COUNT]
        .iter()
        .fold(0, |best, free| best.max(free.low()));
    Some(win_with(best as i32)).filter(|&score| score >= target)
}

/// The entry points that switch the wider instructions on.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::super::lanes::x86::{Avx2, Avx512};
    use super::{Children, Kernel, Layout, Node, expand};

    /// The vector kernels that this processor can run, the fastest first.
    pub fn detect<const N: u64>() -> Vec<Kernel<u64>> {
        let mut kernels: Vec<Kernel<u64>> = Vec::new();
        if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw") {
            // SAFETY: its instructions were detected just above.
            kernels.push(|layout, node, target, out| unsafe {
                avx512::<N>(layout, node, target, out)
            });
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: its instructions were detected just above.
            kernels
                .push(|layout, node, target, out| unsafe { avx2::<N>(layout, node, target, out) });
        }
        kernels
    }

    /// The kernel in eight lanes.
    #[target_feature(enable = "avx512f,avx512bw")]
    fn avx512<const N: u64>(
        layout: &Layout<u64>,
        node: &Node<u64>,
        target: i32,
        out: &mut Children<u64>,
    ) -> Option<i32> {
        expand::<Avx512, N>(layout, node, target, out)
    }

    /// The kernel in four lanes.
    #[target_feature(enable = "avx2")]
    fn avx2<const N: u64>(
        layout: &Layout<u64>,
        node: &Node<u64>,
        target: i32,
        out: &mut Children<u64>,
    ) -> Option<i32> {
        expand::<Avx2, N>(layout, node, target, out)
    }
}
