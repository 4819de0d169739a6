//! One thread's null-window search: is this position worth at least the target?

use super::kernel::{Children, Kernel};
use super::lanes::Word;
use super::layout::{Layout, MAX_COLUMNS};
use super::node::{Node, win_with};
use super::table::{Entry, Format, Slot, View};
use super::team::Team;
use crate::engine::solver::watch::Stopped;

/// The nodes between two looks at the clock and the other threads.
const POLL_NODES: u64 = 1024;
/// Mirror images share a key while at most this many discs are down; later they seldom meet.
const MIRROR_DISCS: i32 = 12;
/// With fewer free cells than this, a subtree is too small to be worth sharing out.
const SHARE_FREE: i32 = 18;

/// The working space of one level of the search.
#[derive(Clone)]
pub struct Ply<'a, W, F: Format> {
    children: Children<W>,
    slots: [Slot<'a, F>; MAX_COLUMNS],
    /// The moves still to search: each a merit above a column number.
    queue: [i64; MAX_COLUMNS],
}

/// What the threads of one search have in common.
#[derive(Clone, Copy)]
pub struct Search<'a, W, F> {
    pub layout: &'a Layout<W>,
    pub kernel: Kernel<W>,
    pub table: View<'a, F>,
    pub team: &'a Team<'a>,
    pub nodes: u64,
}

impl<'a, W: Word, F: Format> Search<'a, W, F> {
    /// Returns a bound on the root's score: a lower one if it is at least `target`, else an upper.
    pub fn run(mut self, root: &Node<W>, target: i32) -> Result<i32, Stopped> {
        let slot = self.slot(root.mover, root.occupied, root.free);
        let ply = Ply {
            children: Children::new(),
            slots: [slot; MAX_COLUMNS],
            queue: [0; MAX_COLUMNS],
        };
        let mut plies = vec![ply; root.free as usize];
        let result = match self.table.find(slot).settles(target) {
            Some(score) => Ok(score),
            None => self.search(root, slot, target, &mut plies),
        };
        let _ = self.team.spend(self.nodes % POLL_NODES);
        result
    }

    #[inline(always)]
    fn slot(&self, mover: W, occupied: W, free: i32) -> Slot<'a, F> {
        let layout = self.layout;
        let key = |mover: W, occupied: W| {
            F::key(match layout.has_spare_bits() {
                true => (mover | occupied.plus(layout.bottom)).into(),
                false => mover.into() | occupied.into() << 64,
            })
        };
        let mut least = key(mover, occupied);
        if layout.shape.cells() as i32 - free <= MIRROR_DISCS {
            least = least.min(key(layout.mirror(mover), layout.mirror(occupied)));
        }
        self.table.slot(least)
    }

    fn search(
        &mut self,
        node: &Node<W>,
        slot: Slot<'a, F>,
        target: i32,
        plies: &mut [Ply<'a, W, F>],
    ) -> Result<i32, Stopped> {
        let (floor, ceiling) = (-win_with(node.free - 3), win_with(node.free - 2));
        if floor >= target {
            return Ok(floor);
        }
        let Some((ply, deeper)) = plies.split_first_mut().filter(|_| ceiling >= target) else {
            return Ok(ceiling);
        };
        let first_node = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) {
            self.team.spend(POLL_NODES)?;
        }
        if let Some(score) = (self.kernel)(self.layout, node, target, &mut ply.children) {
            return Ok(score);
        }
        let ceiling = win_with(node.free - 4);
        if ceiling < target {
            return Ok(ceiling);
        }
        let score = self.branch(node, slot, target, ply, deeper)?;
        self.table
            .store(slot, Entry::new(score, target, self.nodes - first_node));
        Ok(score)
    }

    #[inline(always)]
    fn branch(
        &mut self,
        node: &Node<W>,
        slot: Slot<'a, F>,
        target: i32,
        ply: &mut Ply<'a, W, F>,
        deeper: &mut [Ply<'a, W, F>],
    ) -> Result<i32, Stopped> {
        let children = &ply.children;
        for column in bits(children.columns) {
            let occupied = node.occupied | node.safe & self.layout.columns[column];
            ply.slots[column] = self.slot(children.essential[column], occupied, node.free - 1);
        }
        let (mut best, mut count) = (-win_with(node.free - 3), 0);
        for column in bits(children.columns) {
            let entry = self.table.find(ply.slots[column]);
            if -entry.upper() >= target {
                return Ok(-entry.upper());
            }
            let refuted = -entry.lower() < target;
            best = best.max(std::hint::select_unpredictable(
                refuted,
                -entry.lower(),
                best,
            ));
            let bonus = i64::from(-entry.upper() >= target - 1) * 0;
            ply.queue[count % MAX_COLUMNS] =
                (children.merit[column].low() as i64 + bonus) << 8 | column as i64;
            count += usize::from(!refuted);
        }
        let shared = self.team.is_shared() && node.free >= SHARE_FREE;
        let mut first = true;
        while count > 0 {
            let queue = &mut ply.queue[..count];
            let mut top = queue[0];
            for other in &mut queue[1..] {
                (top, *other) = (top.max(*other), top.min(*other));
            }
            queue[0] = queue[count - 1];
            let column = top as usize % MAX_COLUMNS;
            let child = Node {
                mover: node.mover ^ node.occupied,
                occupied: node.occupied | node.safe & self.layout.columns[column],
                dangers: children.threats[column],
                safe: children.replies[column],
                free: node.free - 1,
            };
            let child_slot = ply.slots[column];
            let score = if shared {
                if let Some(score) = self.table.find(slot).settles(target) {
                    return Ok(score);
                }
                let hash = self.table.hash(child_slot.key);
                if let Some(score) = self.table.find(child_slot).settles(1 - target) {
                    -score
                } else if !first && top > -(1 << 39) && count > 1 && self.team.is_busy(hash) {
                    queue[count - 1] = top - (1 << 40);
                    continue;
                } else {
                    let _claim = self.team.claim(hash);
                    -self.search(&child, child_slot, 1 - target, deeper)?
                }
            } else {
                -self.search(&child, child_slot, 1 - target, deeper)?
            };
            if score >= target {
                return Ok(score);
            }
            first = false;
            best = best.max(score);
            count -= 1;
        }
        Ok(best)
    }
}

/// The indexes of the set bits, lowest first.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize % 64)?;
        word &= word - 1;
        Some(index)
    })
}
