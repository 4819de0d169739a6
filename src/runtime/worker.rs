//! A thread that works on one task at a time, and drops it for a newer one.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::engine::Cancel;

/// The way to a thread's queue. Each task comes with the flag that stops it.
type Queue<T> = Sender<(T, Cancel)>;

/// Runs tasks of type `T` off the event loop. Dropping it stops the thread and waits for it.
pub struct Worker<T> {
    /// Taken only when dropped.
    thread: Option<(Queue<T>, JoinHandle<()>)>,
    /// Stops the newest task. All the older ones have been stopped already.
    newest: Cancel,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts the thread. It calls `make` for its state, such as a solver, and lends that to `work` for each task.
    pub fn start<S>(
        name: &str,
        make: impl FnOnce() -> S + Send + 'static,
        work: impl Fn(&mut S, T, &Cancel) + Send + 'static,
    ) -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel::<(T, Cancel)>();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let mut state = make();
            for (task, cancel) in queue.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
                work(&mut state, task, &cancel);
            }
        })?;
        Ok(Self {
            thread: Some((tasks, thread)),
            newest: Cancel::new(),
        })
    }

    /// The worker in `slot`, started with this `name` and `work` if this is its first use.
    pub fn running<'a, S: Default + 'static>(
        slot: &'a mut Option<Self>,
        name: &str,
        work: impl Fn(&mut S, T, &Cancel) + Send + 'static,
    ) -> io::Result<&'a mut Self> {
        let start = || Self::start(name, S::default, work);
        let worker = slot.take().map_or_else(start, Ok)?;
        Ok(slot.insert(worker))
    }

    /// Puts this task in the place of any that is running.
    pub fn give(&mut self, task: T) {
        self.cancel();
        self.newest = Cancel::new();
        if let Some((tasks, _)) = &self.thread {
            // Only a panic ends the thread early, and that ends the event loop too.
            let _ = tasks.send((task, self.newest.clone()));
        }
    }

    /// Stops the running task, if any, without waiting for it.
    pub fn cancel(&self) {
        self.newest.cancel();
    }

    /// Stops the task and the thread, and waits for neither.
    pub fn detach(mut self) {
        self.thread = None;
    }
}

impl<T> Drop for Worker<T> {
    /// Stops the task and waits for the thread, which ends when its queue closes.
    fn drop(&mut self) {
        self.newest.cancel();
        if let Some((tasks, thread)) = self.thread.take() {
            drop(tasks);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::Receiver;

    use super::*;

    /// A worker held inside task 0 until the sender is dropped, and the tasks that it does later.
    fn held() -> (Worker<u8>, Sender<()>, Receiver<u8>) {
        let (answer, answers) = mpsc::channel();
        let (gate, wait) = mpsc::channel();
        let mut worker = Worker::start(
            "test",
            || (),
            move |(): &mut (), task, _| {
                answer.send(task).unwrap();
                let _ = wait.recv();
            },
        )
        .unwrap();
        worker.give(0);
        assert_eq!(answers.recv(), Ok(0));
        (worker, gate, answers)
    }

    #[test]
    fn a_new_task_replaces_the_one_before() {
        let (mut worker, gate, answers) = held();
        worker.give(1);
        worker.give(2);
        drop(gate);
        assert_eq!(answers.recv(), Ok(2));
    }

    #[test]
    fn a_cancel_reaches_the_running_task() {
        let (flag, flags) = mpsc::channel();
        let work = move |(): &mut (), (), cancel: &Cancel| flag.send(cancel.clone()).unwrap();
        let mut worker = Worker::start("test", || (), work).unwrap();
        worker.give(());
        let seen = flags.recv().unwrap();
        assert!(!seen.is_cancelled());
        worker.cancel();
        assert!(seen.is_cancelled());
    }

    #[test]
    fn the_thread_ends_with_its_owner() {
        let (worker, gate, answers) = held();
        drop(gate);
        drop(worker);
        assert_eq!(answers.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}
