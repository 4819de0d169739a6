//! Threads: how many can run at once, and a pool of workers whose results are taken in the order of their jobs.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Scope};

/// How many results may wait to be taken, before the workers wait too.
const BACKLOG: usize = 16;

/// Where a worker puts each result, under the place of its job.
pub type Results<T> = SyncSender<(usize, T)>;

/// The number of cores, or 1 where the system does not tell.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The threads for each of so many `workers` that share out the cores.
pub fn threads_each(workers: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(cores().get() / workers).unwrap_or(NonZeroUsize::MIN)
}

/// Starts a thread for each of `workers`, and gives their results by place, from 0.
///
/// Once every worker has ended, it stops at the first place that has no result.
pub fn in_order<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    workers: impl IntoIterator<Item = impl FnOnce(Results<T>) + Send + 'scope>,
) -> io::Result<InOrder<T>> {
    let (sender, results) = mpsc::sync_channel(BACKLOG);
    for work in workers {
        let sender = sender.clone();
        let thread = thread::Builder::new().name("worker".into());
        thread.spawn_scoped(scope, move || work(sender))?;
    }
    Ok(InOrder {
        results,
        early: BTreeMap::new(),
        due: 0,
    })
}

/// The results of a pool, in order.
pub struct InOrder<T> {
    results: Receiver<(usize, T)>,
    /// Those that have come before their turn.
    early: BTreeMap<usize, T>,
    due: usize,
}

impl<T> Iterator for InOrder<T> {
    type Item = T;

    /// Waits for the next result.
    fn next(&mut self) -> Option<T> {
        while !self.early.contains_key(&self.due) {
            self.early.extend([self.results.recv().ok()?]);
        }
        self.due += 1;
        self.early.remove(&(self.due - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_by_place_and_stop_at_a_gap() {
        let worker = |places: [usize; 2]| {
            move |results: Results<usize>| {
                places
                    .into_iter()
                    .for_each(|it| _ = results.send((it, 10 * it)))
            }
        };
        let all = thread::scope(|scope| {
            Vec::from_iter(in_order(scope, [[2, 4], [1, 0]].map(worker)).unwrap())
        });
        assert_eq!(all, [0, 10, 20]);
    }
}
