//! Carries out the tasks that the app asks for, each on a worker that reports back with an event.

mod searcher;
mod worker;

use std::io;
use std::sync::Arc;

use crate::app::{Event, Job, Task};
use crate::coach::{Coach, CoachRequest};
use crate::net::protocol::{Endpoint, LinkCommand, Role};
use crate::net::socket::{self, Link};
use crate::store::disk::{Home, Store};
use crate::store::request::StoreRequest;
pub use searcher::Searcher;
use worker::Worker;

/// How a worker hands an event to the event loop, from any thread and without blocking.
type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// Owns the workers, which start at their first task. Dropping it stops each and waits for it.
pub struct Runtime {
    report: Report,
    /// It comes first, so that its last writes wait for no search.
    store: Option<Store>,
    searcher: Searcher,
    analyst: Option<Worker<(Job, CoachRequest)>>,
    /// The latest link to a friend. It is kept after it is closed, while its last lines get out.
    link: Option<(Arc<Link>, Role)>,
}

impl Runtime {
    /// A runtime with no threads yet, whose workers will give their results to `report`.
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            report: Arc::new(report),
            store: None,
            searcher: Searcher::default(),
            analyst: None,
            link: None,
        }
    }

    /// Starts `task`, and returns at once.
    pub fn start(&mut self, task: Task) -> io::Result<()> {
        let report = Arc::clone(&self.report);
        match task {
            Task::Search { job, request } => {
                let reply = move |choice| report(Event::Chose { job, choice });
                self.searcher.ask(request, reply)?;
            }
            Task::CancelSearch => self.searcher.cancel(),
            Task::Analyse { job, ask } => self.analyst()?.give((job, ask)),
            Task::CancelAnalysis => self.analyst.iter().for_each(Worker::cancel),
            Task::Store(request) => self.store()?.send(request),
            Task::OpenLink { link, endpoint } => self.open_link(link, endpoint)?,
            Task::Link(LinkCommand::Close) => {
                self.store()?.send(StoreRequest::Claim(None));
                self.relay(LinkCommand::Close);
            }
            Task::Link(order) => self.relay(order),
            // Without one the field stays empty, for the player to fill.
            Task::DrawCode => _ = socket::random_code().map(|code| report(Event::Code(code))),
        }
        Ok(())
    }

    /// Listens or dials, in place of any link there is.
    fn open_link(&mut self, link: Job, endpoint: Endpoint) -> io::Result<()> {
        self.store()?
            .send(StoreRequest::Claim(Some(endpoint.clone())));
        let (report, role) = (Arc::clone(&self.report), endpoint.role);
        let report = move |signal| report(Event::Link { link, signal });
        self.link = Some((Arc::new(Link::open(endpoint, report)?), role));
        Ok(())
    }

    /// Gives the link an order. A host's waits for the saves, so that it shows no move it could lose.
    fn relay(&self, order: LinkCommand) {
        match (self.link.clone(), &self.store) {
            (Some((link, Role::Host)), Some(store)) => store.then(move || link.execute(order)),
            (Some((link, _)), _) => link.execute(order),
            (None, _) => {}
        }
    }

    /// The coach's thread, which reports each finding as it is made.
    fn analyst(&mut self) -> io::Result<&mut Worker<(Job, CoachRequest)>> {
        let report = Arc::clone(&self.report);
        Worker::running(
            &mut self.analyst,
            "analysis",
            move |coach: &mut Coach, (job, ask), cancel| {
                coach.answer(&ask, cancel, |finding| {
                    report(Event::Found { job, finding })
                });
            },
        )
    }

    /// The store's thread.
    fn store(&mut self) -> io::Result<&Store> {
        let report = Arc::clone(&self.report);
        let report = move |reply| report(Event::Stored(reply));
        let start = || Store::start(Home::locate(), false, report);
        let store = self.store.take().map_or_else(start, Ok)?;
        Ok(self.store.insert(store))
    }
}
