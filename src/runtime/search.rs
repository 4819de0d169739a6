//! The thread on which the computer thinks.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::engine::{Cancel, Choice, Engine};
use crate::session::Request;

/// One search, and the label `J` that its answer will carry.
struct Task<J> {
    job: J,
    request: Request,
    cancel: Cancel,
}

/// Runs one search at a time on an engine that lasts from move to move.
pub struct Searcher<J> {
    /// The way to the thread and its handle; taken only when dropped.
    worker: Option<(Sender<Task<J>>, JoinHandle<()>)>,
    /// Stops the newest search. All the older ones have been stopped already.
    newest: Cancel,
}

impl<J: Send + 'static> Searcher<J> {
    /// Starts the thread, which calls `answer` for each search that runs to its end.
    pub fn start(answer: impl Fn(J, Choice) + Send + 'static) -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("search".into())
            .spawn(move || work(queue, answer))?;
        Ok(Self {
            worker: Some((tasks, thread)),
            newest: Cancel::new(),
        })
    }

    /// Puts this search in the place of any that is running.
    pub fn search(&mut self, job: J, request: Request) {
        self.cancel();
        self.newest = Cancel::new();
        let cancel = self.newest.clone();
        if let Some((tasks, _)) = &self.worker {
            // Only a panic ends the thread early, and that ends the event loop too.
            let _ = tasks.send(Task {
                job,
                request,
                cancel,
            });
        }
    }

    /// Stops the running search, if any, without waiting for it.
    pub fn cancel(&self) {
        self.newest.cancel();
    }
}

impl<J> Drop for Searcher<J> {
    /// Stops the search and waits for the thread, which ends when its queue closes.
    fn drop(&mut self) {
        self.newest.cancel();
        if let Some((tasks, thread)) = self.worker.take() {
            drop(tasks);
            let _ = thread.join();
        }
    }
}

/// Answers tasks until the queue closes, passing over those that were cancelled while they waited.
fn work<J>(queue: Receiver<Task<J>>, answer: impl Fn(J, Choice)) {
    let mut engine = Engine::new();
    for task in queue.iter().filter(|task| !task.cancel.is_cancelled()) {
        let Request { game, opponent } = task.request;
        if let Some(choice) = engine.choose(&game, opponent, &task.cancel) {
            answer(task.job, choice);
            engine.ponder(&game, choice, opponent, &task.cancel);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Level, Opponent};
    use crate::rules::{Game, Shape};

    fn request() -> Request {
        Request {
            game: Game::new(Shape::STANDARD),
            opponent: Opponent::new(Level::Random, 1),
        }
    }

    /// A searcher held inside its answer to job 0 until the sender is dropped, and its later answers.
    fn held() -> (Searcher<u8>, Sender<()>, Receiver<u8>) {
        let (answer, answers) = mpsc::channel();
        let (gate, wait) = mpsc::channel();
        let mut searcher = Searcher::start(move |job, _| {
            answer.send(job).unwrap();
            let _ = wait.recv();
        })
        .unwrap();
        searcher.search(0, request());
        assert_eq!(answers.recv(), Ok(0));
        (searcher, gate, answers)
    }

    #[test]
    fn a_new_search_replaces_the_one_before() {
        let (mut searcher, gate, answers) = held();
        searcher.search(1, request());
        searcher.search(2, request());
        drop(gate);
        assert_eq!(answers.recv(), Ok(2));
    }

    #[test]
    fn a_cancelled_search_gives_no_answer_and_the_thread_ends_with_its_owner() {
        let (mut searcher, gate, answers) = held();
        searcher.search(1, request());
        searcher.cancel();
        drop(gate);
        drop(searcher);
        assert_eq!(answers.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}
