//! Carries out the effects that the app asks for, each on a worker that reports back with an event.

mod analysis;
mod judge;
mod search;
mod worker;

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::app::{Effect, Event, Job};
use crate::coach::Ask;
use crate::coach::puzzle::Slip;
use crate::link::{self, Link};
use crate::protocol::Order;
use crate::session::Request;
use crate::store::{Home, Store};
use worker::{Worker, running};

/// How a worker hands an event to the event loop, from any thread and without blocking.
type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// Owns the workers. Dropping it stops each of them and waits for it.
pub struct Runtime {
    report: Report,
    /// Absent until the first errand. It comes first, so that its last writes wait for no search.
    store: Option<Store>,
    /// Absent until the first search, so that a two-player game pays nothing for it.
    searcher: Option<Worker<(Job, Request)>>,
    /// Absent until the first wrong move in a puzzle.
    judge: Option<Worker<(Job, Slip)>>,
    /// Absent until the coach is first asked.
    analyst: Option<Worker<(Job, Ask)>>,
    /// The latest link to a friend. It is kept after it is closed, while its last lines get out.
    link: Option<Arc<Link>>,
}

impl Runtime {
    /// A runtime with no threads yet, whose workers will give their results to `report`.
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            report: Arc::new(report),
            store: None,
            searcher: None,
            judge: None,
            analyst: None,
            link: None,
        }
    }

    /// Starts `effect` and returns at once; `Break` means that the program should end.
    pub fn carry_out(&mut self, effect: Effect) -> io::Result<ControlFlow<()>> {
        let report = Arc::clone(&self.report);
        match effect {
            Effect::Search { job, request } => {
                running(&mut self.searcher, || search::start(report))?.give((job, request))
            }
            Effect::CancelSearch => self.searcher.iter().for_each(Worker::cancel),
            Effect::Judge { job, slip } => {
                running(&mut self.judge, || judge::start(report))?.give((job, slip))
            }
            Effect::CancelJudge => self.judge.iter().for_each(Worker::cancel),
            Effect::Analyse { job, ask } => {
                running(&mut self.analyst, || analysis::start(report))?.give((job, ask))
            }
            Effect::CancelAnalysis => self.analyst.iter().for_each(Worker::cancel),
            Effect::Store(errand) => self.store()?.send(errand),
            // The event loop, which has the terminal, sees to it.
            Effect::Copy(_) => {}
            Effect::OpenLink { link, venue } => {
                let report = move |signal| report(Event::Link { link, signal });
                self.link = Some(Arc::new(Link::open(venue, report)?));
            }
            Effect::Link(order) => self.relay(order),
            // Without one the field stays empty, for the player to fill.
            Effect::DrawCode => _ = link::random_code().map(|code| report(Event::Code(code))),
            Effect::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives the link an order after the saves so far, so that a host shows no move it could lose.
    fn relay(&self, order: Order) {
        match (self.link.clone(), &self.store) {
            (Some(link), Some(store)) => store.then(move || link.obey(order)),
            (Some(link), None) => link.obey(order),
            (None, _) => {}
        }
    }

    /// The store, started if this is its first errand.
    fn store(&mut self) -> io::Result<&Store> {
        let report = Arc::clone(&self.report);
        let report = move |reply| report(Event::Stored(reply));
        let start = || Store::start(Home::locate(), false, report);
        let store = self.store.take().map_or_else(start, Ok)?;
        Ok(self.store.insert(store))
    }
}
