//! Carries out the tasks that a front end asks for, each on a worker that reports back with an event.

mod background_judge;
pub mod warnings;
mod worker;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use background_judge::Judging;
use worker::Worker;

use crate::coach::{Coach, CoachRequest};
use crate::engine::{Cancel, Choice, Engine};
use crate::net::protocol::{Endpoint, LinkCommand, Role};
use crate::net::socket::{self, Link};
use crate::referee::run::ProgramRunner;
use crate::referee::{Failure, MatchGame};
use crate::rules::Move;
use crate::session::{ProgramRequest, SearchRequest};
use crate::store::disk::{Home, Store};
use crate::store::{SeriesKey, StoreRequest};
use crate::ui::{Event, Job, Task};

/// How a worker hands an event to the event loop, from any thread and without blocking.
type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// What to do with a worker's answer. It is dropped unused if the question is cancelled.
type Reply<T> = Box<dyn FnOnce(T) + Send>;

/// An outside program's move, or why it gave none.
type Answer = Result<Move, Failure>;

/// Owns the workers, which start at their first task. Dropping it stops each and waits for it.
pub struct Runtime {
    report: Report,
    line_mode: bool,
    judging: Judging,
    /// It comes before the searches, so that its last writes wait for none.
    store: Option<Store>,
    engine: Option<Worker<(SearchRequest, Reply<Choice>)>>,
    coach: Option<Worker<(Job, CoachRequest)>>,
    /// The outside program that a person is playing.
    program: Option<Worker<(ProgramRequest, Reply<Answer>)>>,
    /// Fetches the next position of a match that is being watched.
    watching: Option<Worker<()>>,
    /// The latest link to a friend. It is kept after it is closed, while its last lines get out.
    link: Option<(Arc<Link>, Role)>,
}

impl Runtime {
    /// A runtime with no threads yet, whose workers will give their results to `report`.
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            report: Arc::new(report),
            line_mode: false,
            judging: Judging::default(),
            store: None,
            engine: None,
            coach: None,
            program: None,
            watching: None,
            link: None,
        }
    }

    /// A runtime for line mode, where a pipe's games enter no history.
    pub fn for_line_mode(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self {
            line_mode: true,
            ..Self::new(report)
        }
    }

    /// Starts `task`, and returns at once.
    pub fn start(&mut self, task: Task) -> io::Result<()> {
        let report = Arc::clone(&self.report);
        match task {
            Task::Search(job, request) => {
                let chose = Box::new(move |choice| report(Event::Chose(job, choice)));
                self.search(request, chose)?;
            }
            Task::CancelSearch => {
                self.engine.iter().for_each(Worker::cancel);
                self.program.iter().for_each(Worker::cancel);
            }
            Task::AskProgram(job, request) => {
                let answered = Box::new(move |answer| report(Event::Answered(job, answer)));
                self.ask(request, answered)?;
            }
            Task::EndProgram => self.program = None,
            Task::NextPosition => self.watching.iter_mut().for_each(|it| it.give(())),
            Task::Coach(job, request) => self.coach(job, request)?,
            Task::CancelCoach => self.coach.iter().for_each(Worker::cancel),
            Task::Store(request) => {
                // A game that has just ended is the next to be judged.
                if matches!(&request, StoreRequest::Save(it) if it.record.outcome().is_some()) {
                    self.judging.rest();
                }
                self.store()?.send(request);
            }
            Task::OpenLink(key, endpoint) => self.open_link(key, endpoint)?,
            Task::Link(LinkCommand::Close) => {
                self.store()?.send(StoreRequest::Claim(None));
                self.relay(LinkCommand::Close);
            }
            Task::Link(command) => self.relay(command),
            // Without one the field stays empty, for the player to fill.
            Task::DrawCode => _ = socket::random_code().map(|code| report(Event::Code(code))),
        }
        Ok(())
    }

    /// Has finished games judged in the background while `allowed`, and stops that at once otherwise.
    pub fn judge_games(&mut self, allowed: bool) -> io::Result<()> {
        if !allowed {
            self.judging.rest();
            return Ok(());
        }
        self.store()?;
        let report = Arc::clone(&self.report);
        let report = move |reply| report(Event::Stored(reply));
        let resume = |store| self.judging.resume(store, report);
        self.store.as_ref().map_or(Ok(()), resume)
    }

    /// Waits for the computer's move; `None` once `cancel` is raised.
    pub fn choose(
        &mut self,
        request: SearchRequest,
        cancel: &Cancel,
    ) -> io::Result<Option<Choice>> {
        let (reply, answer) = mpsc::channel();
        self.search(request, Box::new(move |choice| _ = reply.send(choice)))?;
        Ok(wait_for(&answer, cancel))
    }

    /// Waits for an outside program's move; `None` once `cancel` is raised.
    pub fn ask_program(
        &mut self,
        request: ProgramRequest,
        cancel: &Cancel,
    ) -> io::Result<Option<Answer>> {
        let (reply, answer) = mpsc::channel();
        self.ask(request, Box::new(move |played| _ = reply.send(played)))?;
        Ok(wait_for(&answer, cancel))
    }

    /// Answers each [`Task::NextPosition`] with the next of a match's `positions`. The match waits until that is taken.
    pub fn watch(&mut self, positions: Receiver<MatchGame>) -> io::Result<()> {
        let report = Arc::clone(&self.report);
        let fetch = move |from: &mut _, (), cancel: &Cancel| match wait_for(from, cancel) {
            Some(played) => report(Event::Match(Box::new(played))),
            None if cancel.is_cancelled() => {}
            None => report(Event::MatchOver),
        };
        self.watching = Some(Worker::start("watch", || positions, fetch)?);
        Ok(())
    }

    /// Waits until every save is on the disk.
    pub fn flush(&self) {
        self.store.iter().for_each(Store::flush);
    }

    /// Looks for the computer's move in place of any other. The engine then ponders on the reply.
    fn search(&mut self, request: SearchRequest, reply: Reply<Choice>) -> io::Result<()> {
        let work = |engine: &mut Engine, (request, reply): (_, Reply<_>), cancel: &_| {
            let SearchRequest { game, opponent } = request;
            if let Some(choice) = engine.choose(&game, opponent, cancel) {
                reply(choice);
                engine.ponder(&game, choice, opponent, cancel);
            }
        };
        Worker::running(&mut self.engine, "search", work)?.give((request, reply));
        Ok(())
    }

    /// Asks an outside program for its move, in place of any other question. It keeps running between moves.
    fn ask(&mut self, request: ProgramRequest, reply: Reply<Answer>) -> io::Result<()> {
        let work = |runner: &mut ProgramRunner, (request, reply): (_, Reply<_>), cancel: &_| {
            let chosen = runner.choose(&request, cancel);
            match chosen.and_then(|(played, _)| runner.settle().map(|()| played)) {
                Err(Failure::Cancelled) => {}
                answer => reply(answer),
            }
        };
        Worker::running(&mut self.program, "program", work)?.give((request, reply));
        Ok(())
    }

    /// Listens or connects, in place of any link there is.
    fn open_link(&mut self, key: SeriesKey, endpoint: Endpoint) -> io::Result<()> {
        self.store()?
            .send(StoreRequest::Claim(Some(endpoint.clone())));
        let (report, role) = (Arc::clone(&self.report), endpoint.role);
        let report = move |event| report(Event::Link(key, event));
        self.link = Some((Arc::new(Link::open(endpoint, report)?), role));
        Ok(())
    }

    /// Gives the link a command. A host's waits for the saves, so that it sends no move it could lose.
    fn relay(&self, command: LinkCommand) {
        match (self.link.clone(), &self.store) {
            (Some((link, Role::Host)), Some(store)) => store.then(move || link.execute(command)),
            (Some((link, _)), _) => link.execute(command),
            (None, _) => {}
        }
    }

    /// Asks the coach, which reports each part of its answer as it is found.
    fn coach(&mut self, job: Job, request: CoachRequest) -> io::Result<()> {
        let report = Arc::clone(&self.report);
        let work = move |coach: &mut Coach, (job, request), cancel: &_| {
            let tell = |reply| report(Event::Coach(job, reply));
            coach.answer(&request, cancel, tell);
        };
        Worker::running(&mut self.coach, "coach", work)?.give((job, request));
        Ok(())
    }

    /// The store's thread, started if this is its first use.
    pub fn store(&mut self) -> io::Result<&Store> {
        let start = || {
            let report = Arc::clone(&self.report);
            let report = move |reply| report(Event::Stored(reply));
            let piped = self.line_mode && !io::stdin().is_terminal();
            Store::start(Home::locate(), piped, report)
        };
        let store = self.store.take().map_or_else(start, Ok)?;
        Ok(self.store.insert(store))
    }
}

/// Whether both input and output are a terminal. One that has hung up no longer counts.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The `answer` of a worker; `None` if it gives none, or once `cancel` is raised.
fn wait_for<T>(answer: &Receiver<T>, cancel: &Cancel) -> Option<T> {
    loop {
        match answer.recv_timeout(Duration::from_millis(20)) {
            Err(RecvTimeoutError::Timeout) if !cancel.is_cancelled() => {}
            answer => return answer.ok(),
        }
    }
}
