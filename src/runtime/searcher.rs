//! The thread on which the computer thinks, for the full screen and for line mode.

use std::io;

use super::worker::Worker;
use crate::engine::{Choice, Engine};
use crate::session::Request;

/// What to do with a move. It is dropped unused if the search is cancelled.
type Reply = Box<dyn FnOnce(Choice) + Send>;

/// An engine that lasts from move to move, and ponders between them. It starts at its first use.
#[derive(Default)]
pub struct Searcher(Option<Worker<(Request, Reply)>>);

impl Searcher {
    /// Looks for the computer's move in place of any other, and returns at once.
    pub fn ask(
        &mut self,
        request: Request,
        reply: impl FnOnce(Choice) + Send + 'static,
    ) -> io::Result<()> {
        let worker = Worker::running(
            &mut self.0,
            "search",
            |engine: &mut Engine, task, cancel| {
                let (Request { game, opponent }, reply) = task;
                if let Some(choice) = engine.choose(&game, opponent, cancel) {
                    reply(choice);
                    engine.ponder(&game, choice, opponent, cancel);
                }
            },
        )?;
        worker.give((request, Box::new(reply)));
        Ok(())
    }

    /// Stops the search or the pondering, without waiting for it.
    pub fn cancel(&self) {
        self.0.iter().for_each(Worker::cancel);
    }
}
