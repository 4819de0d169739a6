//! Carries out the effects that the app asks for, each on a worker that reports back with an event.

mod search;

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::app::{Effect, Event, Job};
use search::Searcher;

/// How a worker hands an event to the event loop, from any thread and without blocking.
type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// Owns the workers. Dropping it stops each of them and waits for it.
pub struct Runtime {
    report: Report,
    /// Absent until the first search, so that a two-player game pays nothing for it.
    searcher: Option<Searcher<Job>>,
}

impl Runtime {
    /// A runtime with no threads yet, whose workers will give their results to `report`.
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            report: Arc::new(report),
            searcher: None,
        }
    }

    /// Starts `effect` and returns at once; `Break` means that the program should end.
    pub fn carry_out(&mut self, effect: Effect) -> io::Result<ControlFlow<()>> {
        match effect {
            Effect::Search { job, request } => self.searcher()?.search(job, request),
            Effect::CancelSearch => self.searcher.iter().for_each(Searcher::cancel),
            Effect::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The search worker, started if this is its first use.
    fn searcher(&mut self) -> io::Result<&mut Searcher<Job>> {
        let searcher = match self.searcher.take() {
            Some(running) => running,
            None => {
                let report = Arc::clone(&self.report);
                Searcher::start(move |job, choice| report(Event::Chose { job, choice }))?
            }
        };
        Ok(self.searcher.insert(searcher))
    }
}
