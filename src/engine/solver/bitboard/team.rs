//! How threads share one search: all start at the root, and each puts off a move that another is in.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::engine::solver::watch::{Stopped, Watch};

/// The number of marks. A clash between two only changes the order of moves.
const MARKS: usize = 1 << 12;

/// What the threads of one search tell each other.
pub struct Team<'a> {
    watch: Watch<'a>,
    /// Some thread has ended, so the others need not go on.
    done: AtomicBool,
    /// The hashes of positions that some thread is searching; none for a thread alone.
    marks: Vec<AtomicU64>,
}

/// A mark on a position, which goes when this is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl<'a> Team<'a> {
    /// A team of `threads` that stops when `watch` says so.
    pub fn new(watch: Watch<'a>, threads: usize) -> Self {
        let marks = if threads > 1 { MARKS } else { 0 };
        Self {
            watch,
            done: AtomicBool::new(false),
            marks: (0..marks).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    /// Runs `work` on this thread and on `helpers` more, and takes the first answer.
    pub fn run<T: Send>(
        &self,
        helpers: usize,
        work: impl Fn() -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let member = || {
            let result = work();
            self.done.store(true, Relaxed);
            result
        };
        std::thread::scope(|scope| {
            // A thread that cannot be had only makes the search slower.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, member).ok();
            let others: Vec<_> = (0..helpers).map_while(spawn).collect();
            let joined =
                |other: std::thread::ScopedJoinHandle<_>| other.join().unwrap_or(Err(Stopped));
            let own = member();
            others.into_iter().map(joined).fold(own, Result::or)
        })
    }

    /// Counts nodes, and refuses once a limit is reached or another thread has ended.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        self.watch.spend(nodes)?;
        if self.done.load(Relaxed) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Whether there is more than one thread.
    #[inline(always)]
    pub const fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether some thread seems to be searching the position with this hash.
    pub fn is_busy(&self, hash: u64) -> bool {
        self.marks[hash as usize % MARKS].load(Relaxed) == hash
    }

    /// Marks the position with this hash as being searched.
    pub fn claim(&self, hash: u64) -> Claim<'_> {
        let mark = &self.marks[hash as usize % MARKS];
        mark.store(hash, Relaxed);
        Claim(mark)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
