//! When a search must give up.

use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use super::watch::Watch;
use crate::engine::Cancel;

/// When one call to a [`Solver`](super::Solver) gives up. Each call gets the full allowance.
///
/// ```
/// use connect_four::engine::{Limits, SolveError, Solver};
/// use connect_four::rules::{Game, Shape};
///
/// let game = Game::new(Shape::new(9, 7, 4)?);
/// let stopped = Solver::new().solve(&game, &Limits::none().with_nodes(10_000));
/// assert!(matches!(stopped, Err(SolveError::Stopped(bounds)) if bounds.exact().is_none()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    cancel: Cancel,
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Limits {
    /// Search until the answer is found, however long that takes.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stop when `cancel`, or a clone of it, is raised.
    #[must_use]
    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Stop this long after the call began.
    #[must_use]
    pub const fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stop soon after this many nodes. On one thread, the same calls stop at the same place.
    #[must_use]
    pub const fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Whether time or nodes can run out.
    pub(super) const fn is_rationed(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// Starts the clock for a search that counts in `nodes`.
    pub(super) fn start<'a>(&'a self, nodes: &'a AtomicU64) -> Watch<'a> {
        Watch {
            cancel: &self.cancel,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            nodes,
            node_limit: self.nodes.unwrap_or(u64::MAX),
        }
    }
}
