//! How threads share one search: all start at the root, and each puts off a move that another is in.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use crate::engine::solver::watch::{Stopped, Watch};

/// The number of marks. A clash between two only changes the order of moves.
const MARKS: usize = 1 << 10;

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

    /// Runs `work` on a thread for each of `seats`, this one among them, and takes the first answer.
    pub fn run<S: Send>(
        &self,
        seats: &mut [S],
        work: impl Fn(&mut S) -> Result<i32, Stopped> + Sync,
    ) -> Result<i32, Stopped> {
        let member = &|seat: &mut S| {
            let result = work(seat);
            self.done.store(true, Relaxed);
            result
        };
        let (own, others) = seats.split_first_mut().ok_or(Stopped)?;
        thread::scope(|scope| {
            // A thread that cannot be had only makes the search slower.
            let spawn = |seat| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || member(seat))
                    .ok()
            };
            let others: Vec<_> = others.iter_mut().map_while(spawn).collect();
            let own = member(own);
            let answers = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            answers.fold(own, Result::or)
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
