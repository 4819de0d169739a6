//! Runs searches for one shape: keeps the tables, grows the shared one, and starts other threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::children::Children;
use super::guide::Guide;
use super::history::History;
use super::kernel::Kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use super::search::Search;
use super::tables::shared::{Format, SharedTable};
use super::tables::{LocalTable, Tables};
use super::threads::Threads;
use crate::engine::book::OpeningStore;
use crate::engine::limits::{Budget, Stopped};
use crate::engine::solver::memory::CacheLines;
use crate::engine::solver::prover::NullWindow;
use crate::rules::Game;

/// The nodes that one thread searches alone, since starting others costs more than an easy position.
const SOLO_NODES: u64 = 4096;
/// The nodes searched for each entry of the shared table before it doubles. Few nodes are
/// stored there, and a smaller table is a faster one.
const NODES_PER_ENTRY: u64 = 25;
/// The most bytes that the threads' own tables take together.
const LOCAL_BYTES: usize = 16 << 20;

/// What one thread keeps from search to search, since allocating it takes longer than an easy search.
struct ThreadState<W, F: Format> {
    local: LocalTable<F::Key>,
    history: History<W>,
    plies: Vec<Children<W>>,
}

/// A prover on words `W`, with a table in format `F`.
pub struct BitboardProver<W, F: Format> {
    layout: Layout<W>,
    kernel: Kernel<W>,
    table: SharedTable<F>,
    states: Vec<ThreadState<W, F>>,
    openings: Option<Arc<dyn OpeningStore>>,
    /// The nodes searched with this table.
    nodes: u64,
}

impl<W: Word, F: Format> BitboardProver<W, F> {
    /// A prover with an empty table in `lines`.
    pub fn boxed(
        layout: Layout<W>,
        kernel: Kernel<W>,
        lines: CacheLines,
        format: F,
        openings: Option<Arc<dyn OpeningStore>>,
    ) -> Box<dyn NullWindow> {
        Box::new(Self {
            layout,
            kernel,
            table: SharedTable::new(lines, format),
            states: Vec::new(),
            openings,
            nodes: 0,
        })
    }

    /// Searches until there is an answer, or `budget` stops it.
    fn search(
        &mut self,
        game: &Game,
        root: &Node<W>,
        target: i32,
        threads: usize,
        budget: Budget,
    ) -> Result<i32, Stopped> {
        let before = budget.nodes.load(Relaxed);
        // What suited the last call's position would mislead this one.
        if before == 0 {
            self.states.iter_mut().for_each(|it| it.history.clear());
        }
        let group = Threads::new(budget, threads);
        let (layout, kernel, table) = (&self.layout, self.kernel, self.table.view());
        let openings = self.openings.as_deref();
        let result = group.run(&mut self.states[..threads], |state| {
            let tables = Tables::new(layout, table, &mut state.local, openings);
            let guide = Guide::new(layout, game, before);
            let search = Search::new(layout, kernel, tables, &group, guide, &mut state.history);
            search.run(root, target, &mut state.plies)
        });
        self.nodes += budget.nodes.load(Relaxed).saturating_sub(before);
        result
    }

    /// Gives each of `threads` a table, and grows the shared one until it has room. Says how many
    /// more nodes that room is good for.
    fn make_room(&mut self, threads: usize, budget: &Budget) -> Result<u64, Stopped> {
        if self.states.len() < threads {
            let bytes = (LOCAL_BYTES / threads).min(self.table.full_bytes());
            self.states.clear();
            self.states.resize_with(threads, || ThreadState {
                local: LocalTable::new(bytes),
                history: History::new(&self.layout),
                plies: Vec::new(),
            });
        }
        while let Some(entries) = self.table.entries_before_growth() {
            if self.nodes < entries * NODES_PER_ENTRY {
                return Ok(entries * NODES_PER_ENTRY - self.nodes);
            }
            self.table.grow(budget)?;
        }
        Ok(u64::MAX)
    }
}

impl<W: Word, F: Format> NullWindow for BitboardProver<W, F> {
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        threads: usize,
        budget: &Budget,
    ) -> Result<i32, Stopped> {
        let root = match Node::of_game(&self.layout, game) {
            Ok(root) => root,
            Err(score) => return Ok(score),
        };
        // A search that runs out of nodes loses little: the next finds the finished subtrees in the table.
        let (mut active, mut most) = (1, if threads > 1 { SOLO_NODES } else { u64::MAX });
        loop {
            let nodes = self.make_room(active, budget)?.min(most);
            if let Ok(score) = self.search(game, &root, target, active, budget.for_nodes(nodes)) {
                return Ok(score);
            }
            budget.spend(0)?;
            (active, most) = (threads.max(1), u64::MAX);
        }
    }
}
