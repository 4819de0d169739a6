//! Runs searches for one shape: keeps the table, grows it, and calls in the other threads.

use std::sync::atomic::Ordering::Relaxed;

use super::kernel::Kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use super::search::Search;
use super::table::{Format, Table};
use super::team::Team;
use crate::engine::solver::Prover;
use crate::engine::solver::watch::{Stopped, Watch};
use crate::rules::Game;

/// The nodes that one thread searches alone, since starting others costs more than an easy position.
const SOLO_NODES: u64 = 4096;

/// A prover on words `W`, with a table in format `F`.
pub struct Bitboards<W, F> {
    pub layout: Layout<W>,
    pub kernel: Kernel<W>,
    pub table: Table<F>,
    /// The nodes searched with this table, which no count of its entries exceeds.
    pub nodes: u64,
}

impl<W: Word, F: Format> Bitboards<W, F> {
    /// Searches for at most about `budget` nodes.
    fn stint(
        &mut self,
        root: &Node<W>,
        target: i32,
        threads: usize,
        watch: &Watch,
        budget: u64,
    ) -> Result<i32, Stopped> {
        let before = watch.nodes.load(Relaxed);
        let node_limit = watch.node_limit.min(before.saturating_add(budget));
        let team = Team::new(
            Watch {
                node_limit,
                ..*watch
            },
            threads,
        );
        let search = Search {
            layout: &self.layout,
            kernel: self.kernel,
            table: self.table.view(),
            team: &team,
            nodes: 0,
        };
        let result = team.run(threads - 1, || search.run(root, target));
        self.nodes += watch.nodes.load(Relaxed) - before;
        result
    }

    /// Grows the table until it has room, and says how many more nodes that room is good for.
    fn make_room(&mut self, watch: &Watch) -> Result<u64, Stopped> {
        while let Some(comfortable) = self.table.comfortable() {
            if self.nodes < comfortable {
                return Ok(comfortable - self.nodes);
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
            let budget = self.make_room(watch)?.min(most);
            if let Ok(score) = self.stint(&root, target, team, watch, budget) {
                return Ok(score);
            }
            watch.spend(0)?;
            (team, most) = (threads.max(1), u64::MAX);
        }
    }
}
