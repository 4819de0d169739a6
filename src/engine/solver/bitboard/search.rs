//! One thread's null-window search: does this position score at least the target?

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::children::Children;
use super::guide::Guide;
use super::history::History;
use super::kernel::Kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::{BitPosition, Node, win_score};
use super::tables::entry::Entry;
use super::tables::shared::Format;
use super::tables::{ENDGAME_FREE, Tables};
use super::threads::Threads;
use crate::engine::limits::Stopped;

/// The nodes between two checks of the budget and the other threads.
const POLL_NODES: u64 = 1024;
/// With fewer free cells than this, a subtree is too small to be worth sharing out.
const SHARE_FREE: i32 = 24;
/// The priority added to a move that the table says reaches one less than the target.
const NEARLY_PROVEN: u64 = 500;

/// A bound on a score: a lower one if it is at least the target, and else an upper one.
type Bound = Result<i32, Stopped>;

/// One thread's part in a search.
///
/// `ENDGAME` in its methods says that the node is known to be near the end, which leaves the
/// shared table and the other threads out of the code that runs most.
pub struct Search<'a, W, F: Format> {
    layout: &'a Layout<W>,
    kernel: Kernel<W>,
    tables: Tables<'a, W, F>,
    threads: &'a Threads<'a>,
    guide: Guide<'a, W>,
    history: &'a mut History<W>,
    /// The positions whose children this thread has looked at.
    nodes: u64,
    /// The shared positions that this thread is inside, root first, each with its target.
    path: Vec<(BitPosition<W>, i32)>,
    /// While the search unwinds to a position that another thread has settled: the length of
    /// the path above it, and its bound.
    settled_ancestor: Option<(usize, i32)>,
}

impl<'a, W: Word, F: Format> Search<'a, W, F> {
    /// A search that has visited nothing yet.
    pub fn new(
        layout: &'a Layout<W>,
        kernel: Kernel<W>,
        tables: Tables<'a, W, F>,
        threads: &'a Threads,
        guide: Guide<'a, W>,
        history: &'a mut History<W>,
    ) -> Self {
        Self {
            layout,
            kernel,
            tables,
            threads,
            guide,
            history,
            nodes: 0,
            path: Vec::new(),
            settled_ancestor: None,
        }
    }

    /// Finds on which side of `target` the score of `root` lies, with `plies` as its working space.
    pub fn run(mut self, root: &Node<W>, target: i32, plies: &mut Vec<Children<W>>) -> Bound {
        plies.resize_with(plies.len().max(root.free() as usize), Children::new);
        let bound = self.visit::<false>(root, target, plies);
        // The answer stands, even if these last nodes pass a limit.
        let _ = self.threads.spend(self.nodes % POLL_NODES);
        bound
    }

    /// Answers from the number of free cells if that is enough, and otherwise searches.
    #[inline(always)]
    fn visit<const ENDGAME: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        plies: &mut [Children<W>],
    ) -> Bound {
        let max_score = win_score(node.free() - 2);
        match plies.split_first_mut() {
            _ if node.min_score() >= target => Ok(node.min_score()),
            Some((children, deeper)) if max_score >= target => {
                match ENDGAME || node.free() < ENDGAME_FREE {
                    true => self.search::<true>(node, target, children, deeper),
                    false => self.search::<false>(node, target, children, deeper),
                }
            }
            _ => Ok(max_score),
        }
    }

    /// Answers from the tables, or searches and stores the answer. A stop stores nothing.
    fn search<const ENDGAME: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let known = self.tables.find::<ENDGAME>(node.position);
        if let Some(score) = known.settles(target) {
            return Ok(score);
        }
        let first_node = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) {
            self.poll()?;
        }
        let scan = self.scan_children::<ENDGAME>(node, target, children);
        let guided = !ENDGAME && scan.is_continue();
        if guided {
            self.guide.enter(node, self.nodes, children);
        }
        let score = match scan {
            Break(score) => score,
            Continue(best) if !ENDGAME && self.threads.is_shared() && node.free() >= SHARE_FREE => {
                self.path.push((node.position, target));
                let bound = self.branch_shared(node, target, best, children, deeper);
                self.leave_path(bound)?
            }
            Continue(best) => self.branch::<ENDGAME>(node, target, best, children, deeper)?,
        };
        let nodes = if ENDGAME { 0 } else { self.nodes - first_node };
        if guided {
            self.guide.leave(node, nodes, score >= target);
        }
        let entry = known.merge(Entry::new(score, target, nodes));
        self.tables.store::<ENDGAME>(node.position, entry, nodes);
        Ok(score)
    }

    /// Stops for a limit, or to leave a position that another thread has settled meanwhile.
    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.threads.spend(POLL_NODES)?;
        self.history.start();
        let settled = |(above, &(position, target))| {
            Some((above, self.tables.find::<false>(position).settles(target)?))
        };
        self.settled_ancestor = self.path.iter().enumerate().find_map(settled);
        self.settled_ancestor.map_or(Ok(()), |_| Err(Stopped))
    }

    /// Leaves a shared position, with the other thread's bound if this is the one it settled.
    fn leave_path(&mut self, bound: Bound) -> Bound {
        self.path.pop();
        let here = self
            .settled_ancestor
            .take_if(|(above, _)| *above == self.path.len());
        here.map_or(bound, |(_, settled)| Ok(settled))
    }

    /// Evaluates and looks up every child (enhanced transposition cutoff). Breaks with the answer
    /// if that gives it, or else ranks the open moves and continues with the best score of the rest.
    #[inline(always)]
    fn scan_children<const ENDGAME: bool>(
        &self,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
    ) -> ControlFlow<i32, i32> {
        let max_score = win_score(node.free() - 4);
        if max_score < target {
            self.kernel.expand(self.layout, node, target, children)?;
            return Break(max_score);
        }
        // The kernel's work covers most of the wait for these loads.
        for cell in node.moves() {
            self.tables.prefetch::<ENDGAME>(node.position.after(cell));
        }
        self.kernel.expand(self.layout, node, target, children)?;
        let (mut best_lower, mut best) = (node.min_score(), node.min_score());
        for (slot, cell) in node.moves().enumerate() {
            let entry = self.tables.find::<ENDGAME>(node.position.after(cell));
            let (least, most) = (-entry.upper(), -entry.lower());
            best_lower = best_lower.max(least);
            if !ENDGAME {
                children.promote(slot, u64::from(least == target - 1) * NEARLY_PROVEN);
                children.remove_if(most < target, slot);
                best = best.max(select_unpredictable(most < target, most, best));
            }
        }
        if best_lower >= target {
            return Break(best_lower);
        }
        if !ENDGAME && node.has_choice() {
            self.history.order(node, children);
        }
        Continue(best)
    }

    /// Searches the open moves in order, until one reaches the target.
    #[inline(always)]
    fn branch<const ENDGAME: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        mut best: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let first_node = self.nodes;
        while best < target
            && let Some(slot) = children.take_best()
        {
            best = best
                .max(self.try_move::<ENDGAME>(node, target, children, slot, first_node, deeper)?);
        }
        Ok(best)
    }

    /// As [`Self::branch`] on several threads (ABDADA). All search the first move, since it
    /// mostly decides; after that, a move that another thread is searching is deferred.
    fn branch_shared(
        &mut self,
        node: &Node<W>,
        target: i32,
        mut best: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let (mut first, mut deferred, first_node) = (true, 0_u64, self.nodes);
        while best < target
            && let Some(slot) = children.take_best()
        {
            let hash = self.tables.hash(children.node(node, slot).position);
            if !std::mem::take(&mut first) {
                if let Some(score) = self.tables.find::<false>(node.position).settles(target) {
                    return Ok(score);
                }
                if deferred >> slot & 1 == 0 && self.threads.is_busy(hash) {
                    deferred |= 1 << slot;
                    children.put_last(slot);
                    continue;
                }
            }
            let _busy = self.threads.mark_busy(hash);
            best =
                best.max(self.try_move::<false>(node, target, children, slot, first_node, deeper)?);
        }
        Ok(best)
    }

    /// The bound that the move in `slot` gives `node`. If it reaches the target, the history learns
    /// of it, and of the nodes since the `first_node` of the branching.
    #[inline(always)]
    fn try_move<const ENDGAME: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        children: &Children<W>,
        slot: usize,
        first_node: u64,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let score = -self.visit::<ENDGAME>(&children.node(node, slot), 1 - target, deeper)?;
        if !ENDGAME && score >= target && node.has_choice() {
            self.history
                .reward(node, children, slot, self.nodes - first_node);
        }
        Ok(score)
    }
}
