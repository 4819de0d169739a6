//! Runs searches for one shape: keeps the tables, grows the shared one, and calls in other threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::children::Children;
use super::dispatch::Kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use super::recall::Recall;
use super::search::Search;
use super::table::{Format, Recent, Table};
use super::team::Team;
use crate::engine::solver::Prover;
use crate::engine::solver::archive::Archive;
use crate::engine::solver::watch::{Stopped, Watch};
use crate::rules::Game;

/// The nodes that one thread searches alone, since starting others costs more than an easy position.
const SOLO_NODES: u64 = 4096;
/// The nodes searched for each entry of the shared table before it doubles. Few nodes are
/// stored there, and a smaller table is a faster one.
const NODES_PER_ENTRY: u64 = 5;
/// The most bytes that the threads' own tables take together.
const RECENT_BUDGET: usize = 16 << 20;

/// What one thread keeps from search to search, since making it anew would outweigh an easy one.
struct Seat<W, F: Format> {
    recent: Recent<F::Key>,
    plies: Vec<Children<W>>,
}

/// A prover on words `W`, with a table in format `F`.
pub struct Bitboards<W, F: Format> {
    layout: Layout<W>,
    kernel: Kernel<W>,
    table: Table<F>,
    seats: Vec<Seat<W, F>>,
    archive: Option<Arc<dyn Archive>>,
    /// The nodes searched with this table.
    nodes: u64,
}

impl<W: Word, F: Format> Bitboards<W, F> {
    /// A prover that has proved nothing yet.
    pub fn new(
        layout: Layout<W>,
        kernel: Kernel<W>,
        table: Table<F>,
        archive: Option<Arc<dyn Archive>>,
    ) -> Self {
        Self {
            layout,
            kernel,
            table,
            seats: Vec::new(),
            archive,
            nodes: 0,
        }
    }

    /// Searches until there is an answer, or `watch` stops it.
    fn stint(
        &mut self,
        root: &Node<W>,
        target: i32,
        threads: usize,
        watch: Watch,
    ) -> Result<i32, Stopped> {
        let before = watch.nodes.load(Relaxed);
        let team = Team::new(watch, threads);
        let (layout, kernel, table) = (&self.layout, self.kernel, self.table.view());
        let archive = self.archive.as_deref();
        let result = team.run(&mut self.seats[..threads], |seat| {
            let recall = Recall::new(layout, table, &mut seat.recent, archive);
            Search::new(layout, kernel, recall, &team).run(root, target, &mut seat.plies)
        });
        self.nodes += watch.nodes.load(Relaxed).saturating_sub(before);
        result
    }

    /// Gives each of `threads` a table, and grows the shared one until it has room. Says how many
    /// more nodes that room is good for.
    fn make_room(&mut self, threads: usize, watch: &Watch) -> Result<u64, Stopped> {
        if self.seats.len() < threads {
            let bytes = (RECENT_BUDGET / threads).min(self.table.full_bytes());
            self.seats.clear();
            self.seats.resize_with(threads, || Seat {
                recent: Recent::new(bytes),
                plies: Vec::new(),
            });
        }
        while let Some(entries) = self.table.entries_before_growth() {
            if self.nodes < entries * NODES_PER_ENTRY {
                return Ok(entries * NODES_PER_ENTRY - self.nodes);
            }
            self.table.grow(watch)?;
        }
        Ok(u64::MAX)
    }
}

impl<W: Word, F: Format> Prover for Bitboards<W, F> {
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        threads: usize,
        watch: &Watch,
    ) -> Result<i32, Stopped> {
        let root = match Node::of_game(&self.layout, game) {
            Ok(root) => root,
            Err(score) => return Ok(score),
        };
        // A stint that runs out loses little: the next finds the finished subtrees in the table.
        let (mut team, mut most) = (1, if threads > 1 { SOLO_NODES } else { u64::MAX });
        loop {
            let budget = self.make_room(team, watch)?.min(most);
            if let Ok(score) = self.stint(&root, target, team, watch.for_nodes(budget)) {
                return Ok(score);
            }
            watch.spend(0)?;
            (team, most) = (threads.max(1), u64::MAX);
        }
    }
}
