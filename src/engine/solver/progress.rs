//! Lets another thread read how far a running search has got.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::score::Bounds;

/// How far a solver's present call has got, or its last one. Polling it does not slow the search.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

/// What the search writes and other threads read.
#[derive(Debug, Default)]
struct Shared {
    nodes: AtomicU64,
    bounds: Mutex<Option<Bounds>>,
}

impl Progress {
    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// What is proven of the position or column being searched; `None` before the search begins.
    pub fn bounds(&self) -> Option<Bounds> {
        *self.0.bounds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Resets for a new call, and returns the node counter.
    pub(super) fn restart(&self) -> &AtomicU64 {
        self.publish(None);
        self.0.nodes.store(0, Relaxed);
        &self.0.nodes
    }

    /// Publishes new bounds.
    pub(super) fn publish(&self, bounds: Option<Bounds>) {
        *self.0.bounds.lock().unwrap_or_else(PoisonError::into_inner) = bounds;
    }
}
