//! Counts a search's nodes, and tells it when to stop.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crate::engine::Cancel;

/// The search was told to stop. What it had proved so far stays in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The limits of one search, shared by all of its threads.
#[derive(Clone, Copy, Debug)]
pub struct Watch<'a> {
    pub cancel: &'a Cancel,
    pub deadline: Option<Instant>,
    /// The running count, which another thread may read to show progress.
    pub nodes: &'a AtomicU64,
    /// The count at which to stop.
    pub node_limit: u64,
}

impl Watch<'_> {
    /// The same limits, and a stop after `nodes` more.
    pub fn for_nodes(self, nodes: u64) -> Self {
        let then = self.nodes.load(Ordering::Relaxed).saturating_add(nodes);
        let node_limit = self.node_limit.min(then);
        Self { node_limit, ..self }
    }

    /// Adds to the count, and refuses once any limit is reached. Call it about every millisecond.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        let total = self.nodes.fetch_add(nodes, Ordering::Relaxed) + nodes;
        let late = self.deadline.is_some_and(|end| Instant::now() >= end);
        if late || total >= self.node_limit || self.cancel.is_cancelled() {
            return Err(Stopped);
        }
        Ok(())
    }
}
