//! Parallel search by ABDADA: all threads start at the root, and each defers a move that another
//! is searching.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use crate::engine::limits::{Budget, Stopped};

/// The slots for busy positions. A collision only changes the order of moves.
const BUSY_SLOTS: usize = 1 << 10;

/// The state that the threads of one search share.
pub struct Threads<'a> {
    budget: Budget<'a>,
    /// Some thread has ended, so the others need not go on.
    done: AtomicBool,
    /// The hashes of positions that some thread is searching; none for a thread alone.
    busy: Vec<AtomicU64>,
}

/// Marks a position as busy until it is dropped.
pub struct BusyGuard<'a>(&'a AtomicU64);

impl<'a> Threads<'a> {
    /// The state for so many `threads`, which stop when `budget` runs out.
    pub fn new(budget: Budget<'a>, threads: usize) -> Self {
        let busy = if threads > 1 { BUSY_SLOTS } else { 0 };
        let done = AtomicBool::new(false);
        let busy = (0..busy).map(|_| AtomicU64::new(0)).collect();
        Self { budget, done, busy }
    }

    /// Runs `work` on a thread for each of `states`, this one among them, and takes the first answer.
    pub fn run<S: Send>(
        &self,
        states: &mut [S],
        work: impl Fn(&mut S) -> Result<i32, Stopped> + Sync,
    ) -> Result<i32, Stopped> {
        let run_one = &|state: &mut S| {
            let result = work(state);
            self.done.store(true, Relaxed);
            result
        };
        let (own, others) = states.split_first_mut().ok_or(Stopped)?;
        thread::scope(|scope| {
            // A thread that cannot be started only makes the search slower.
            let spawn = |state| thread::Builder::new().spawn_scoped(scope, move || run_one(state));
            let others = Vec::from_iter(others.iter_mut().map_while(|it| spawn(it).ok()));
            let own = run_one(own);
            let answers = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            answers.fold(own, Result::or)
        })
    }

    /// Counts nodes, and refuses once a limit is reached or another thread has ended.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        self.budget.spend(nodes)?;
        (!self.done.load(Relaxed)).then_some(()).ok_or(Stopped)
    }

    /// Whether there is more than one thread.
    #[inline(always)]
    pub const fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    /// Whether some thread seems to be searching the position with this hash.
    pub fn is_busy(&self, hash: u64) -> bool {
        self.busy[hash as usize % BUSY_SLOTS].load(Relaxed) == hash
    }

    /// Marks the position with this hash as being searched.
    pub fn mark_busy(&self, hash: u64) -> BusyGuard<'_> {
        let slot = &self.busy[hash as usize % BUSY_SLOTS];
        slot.store(hash, Relaxed);
        BusyGuard(slot)
    }
}

impl Drop for BusyGuard<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
