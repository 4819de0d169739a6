//! One thread's null-window search: is this position worth at least the target?

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::children::Children;
use super::dispatch::Kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::{Node, Position, win_with};
use super::recall::{NEAR_FREE, Recall};
use super::table::{Entry, Format};
use super::team::Team;
use crate::engine::solver::watch::Stopped;

/// The nodes between two looks at the clock and the other threads.
const POLL_NODES: u64 = 1024;
/// With fewer free cells than this, a subtree is too small to be worth sharing out.
const SHARE_FREE: i32 = 20;
/// The merit added to a move that the table says reaches one less than the target.
const NEARLY_PROVEN: u64 = 300;

/// A bound on a score: a lower one if it is at least the target, and else an upper one.
type Bound = Result<i32, Stopped>;

/// One thread's part in a search.
///
/// `NEAR` in its methods says that the node is known to be near the end, which leaves the
/// shared table and the other threads out of the code that runs most.
pub struct Search<'a, W, F: Format> {
    layout: &'a Layout<W>,
    kernel: Kernel<W>,
    recall: Recall<'a, W, F>,
    team: &'a Team<'a>,
    /// The positions whose children this thread has looked at.
    nodes: u64,
    /// The shared positions that this thread is inside, root first, each with its target.
    path: Vec<(Position<W>, i32)>,
    /// While the search unwinds to a position that another thread has settled: the length of
    /// the path above it, and its bound.
    overtaken: Option<(usize, i32)>,
}

impl<'a, W: Word, F: Format> Search<'a, W, F> {
    /// A search that has visited nothing yet.
    pub fn new(
        layout: &'a Layout<W>,
        kernel: Kernel<W>,
        recall: Recall<'a, W, F>,
        team: &'a Team,
    ) -> Self {
        Self {
            layout,
            kernel,
            recall,
            team,
            nodes: 0,
            path: Vec::new(),
            overtaken: None,
        }
    }

    /// Finds on which side of `target` the score of `root` lies, with `plies` as its working space.
    pub fn run(mut self, root: &Node<W>, target: i32, plies: &mut Vec<Children<W>>) -> Bound {
        plies.resize_with(plies.len().max(root.free() as usize), Children::new);
        let bound = self.descend::<false>(root, target, plies);
        // The answer stands, even if these last nodes pass a limit.
        let _ = self.team.spend(self.nodes % POLL_NODES);
        bound
    }

    /// Answers from the number of free cells if that is enough, and otherwise searches.
    #[inline(always)]
    fn descend<const NEAR: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        plies: &mut [Children<W>],
    ) -> Bound {
        let ceiling = win_with(node.free() - 2);
        match plies.split_first_mut() {
            _ if node.floor() >= target => Ok(node.floor()),
            Some((children, deeper)) if ceiling >= target => {
                match NEAR || node.free() < NEAR_FREE {
                    true => self.search::<true>(node, target, children, deeper),
                    false => self.search::<false>(node, target, children, deeper),
                }
            }
            _ => Ok(ceiling),
        }
    }

    /// Answers from memory, or works the answer out and remembers it. A stop stores nothing.
    fn search<const NEAR: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let known = self.recall.find::<NEAR>(node.position);
        if let Some(score) = known.settles(target) {
            return Ok(score);
        }
        let first_node = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) {
            self.poll()?;
        }
        let score = match self.survey::<NEAR>(node, target, children) {
            Break(score) => score,
            Continue(best) if !NEAR && self.team.is_shared() && node.free() >= SHARE_FREE => {
                self.path.push((node.position, target));
                let bound = self.share(node, target, best, children, deeper);
                self.leave_path(bound)?
            }
            Continue(best) => self.branch::<NEAR>(node, target, best, children, deeper)?,
        };
        let nodes = if NEAR { 0 } else { self.nodes - first_node };
        self.recall.store::<NEAR>(
            node.position,
            known.merge(Entry::new(score, target, nodes)),
            nodes,
        );
        Ok(score)
    }

    /// Stops for a limit, or to leave a position that another thread has settled meanwhile.
    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.team.spend(POLL_NODES)?;
        let settled = |(above, &(position, target))| {
            Some((above, self.recall.find::<false>(position).settles(target)?))
        };
        self.overtaken = self.path.iter().enumerate().find_map(settled);
        self.overtaken.map_or(Ok(()), |_| Err(Stopped))
    }

    /// Steps out of a shared position, with the other thread's bound if this is the one it settled.
    fn leave_path(&mut self, bound: Bound) -> Bound {
        self.path.pop();
        let here = self
            .overtaken
            .take_if(|(above, _)| *above == self.path.len());
        here.map_or(bound, |(_, settled)| Ok(settled))
    }

    /// Looks at every child without searching any. Breaks with the answer if that gives it, and
    /// otherwise ranks the moves still open and goes on with the best score of the others.
    #[inline(always)]
    fn survey<const NEAR: bool>(
        &self,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
    ) -> ControlFlow<i32, i32> {
        // The kernel's work covers most of the wait for these loads.
        for cell in node.moves() {
            self.recall.prefetch::<NEAR>(node.position.after(cell));
        }
        self.kernel.expand(self.layout, node, target, children)?;
        let ceiling = win_with(node.free() - 4);
        if ceiling < target {
            return Break(ceiling);
        }
        let (mut secured, mut best) = (node.floor(), node.floor());
        for cell in node.moves() {
            let entry = self.recall.find::<NEAR>(node.position.after(cell));
            let (least, most) = (-entry.upper(), -entry.lower());
            secured = secured.max(least);
            if !NEAR {
                let column = self.layout.column_of(cell);
                children.promote(column, u64::from(least == target - 1) * NEARLY_PROVEN);
                children.strike_if(most < target, column);
                best = best.max(select_unpredictable(most < target, most, best));
            }
        }
        if secured >= target {
            Break(secured)
        } else {
            Continue(best)
        }
    }

    /// Searches the open moves in order, until one reaches the target.
    #[inline(always)]
    fn branch<const NEAR: bool>(
        &mut self,
        node: &Node<W>,
        target: i32,
        mut best: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        while best < target
            && let Some(column) = children.take_best(self.layout)
        {
            let child = children.node(self.layout, node, column);
            best = best.max(-self.descend::<NEAR>(&child, 1 - target, deeper)?);
        }
        Ok(best)
    }

    /// As [`Self::branch`] among other threads. All search the first move together, since it
    /// mostly decides; after that, a move that another thread is in waits until last.
    fn share(
        &mut self,
        node: &Node<W>,
        target: i32,
        mut best: i32,
        children: &mut Children<W>,
        deeper: &mut [Children<W>],
    ) -> Bound {
        let (mut first, mut put_off) = (true, 0_u64);
        while best < target
            && let Some(column) = children.take_best(self.layout)
        {
            let child = children.node(self.layout, node, column);
            let hash = self.recall.hash(child.position);
            if !std::mem::take(&mut first) {
                if let Some(score) = self.recall.find::<false>(node.position).settles(target) {
                    return Ok(score);
                }
                if put_off >> column & 1 == 0 && self.team.is_busy(hash) {
                    put_off |= 1 << column;
                    children.put_last(column);
                    continue;
                }
            }
            let _claim = self.team.claim(hash);
            best = best.max(-self.descend::<false>(&child, 1 - target, deeper)?);
        }
        Ok(best)
    }
}
