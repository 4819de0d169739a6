//! When a search must stop: the cancel flag, the caller's limits, and the budget that enforces them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Stops the searches that were given it, or any clone of it. It cannot be reset.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    raised: Arc<AtomicBool>,
    /// When this clone alone starts to stop its searches.
    deadline: Option<Instant>,
}

impl Cancel {
    /// A flag that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the flag, and returns without waiting for the search to notice.
    pub fn cancel(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// The flag itself, for a signal handler to raise.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.raised)
    }

    /// Whether this flag or a clone of it has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.is_raised() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A clone that also counts as cancelled once `time` has passed.
    pub(super) fn after(&self, time: Duration) -> Self {
        let own = Instant::now().checked_add(time).into_iter();
        let deadlines = own.chain(self.deadline);
        Self {
            raised: self.raised.clone(),
            deadline: deadlines.min(),
        }
    }

    /// Whether the answer is no longer wanted. After a deadline, the best so far still is.
    pub(super) fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }
}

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

    /// Whether there is a limit on time or nodes.
    pub(super) const fn is_finite(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// Starts the clock for a search that counts in `nodes`.
    pub(super) fn start<'a>(&'a self, nodes: &'a AtomicU64) -> Budget<'a> {
        Budget {
            cancel: &self.cancel,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            nodes,
            node_limit: self.nodes.unwrap_or(u64::MAX),
        }
    }
}

/// The search was told to stop. What it had proved so far stays in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The limits of one search, shared by all of its threads.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    pub cancel: &'a Cancel,
    pub deadline: Option<Instant>,
    /// The running count, which another thread may read to show progress.
    pub nodes: &'a AtomicU64,
    /// The count at which to stop.
    pub node_limit: u64,
}

impl Budget<'_> {
    /// These limits, and a stop after `nodes` more.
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
