//! The thread that does the errands, so that no front end waits for a disk.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::games::Saver;
use super::home::{Home, Warnings};
use crate::store::record::Setting;
use crate::store::request::{Save, StoreReply, StoreRequest};

/// How a reply reaches the front end, from any thread.
type Report = Arc<dyn Fn(StoreReply) + Send + Sync>;

/// What the thread is sent.
enum Message {
    StoreRequest(StoreRequest),
    /// Dropped once all that came before it is done.
    Flush(Sender<()>),
    /// Run once all that came before it is done.
    Then(Box<dyn FnOnce() + Send>),
}

/// A handle on the thread. Dropping one waits until all that was asked for is written.
#[derive(Clone)]
pub struct Store(Sender<Message>);

impl Store {
    /// Starts the thread, which sleeps until there is work. `piped` keeps games out of the history.
    pub fn start(
        home: Home,
        piped: bool,
        report: impl Fn(StoreReply) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        // Left to itself, a limit on file size would kill the program rather than fail the write.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let (sender, inbox) = mpsc::channel();
        let worker = Worker {
            saver: Saver::new(home.clone(), piped),
            home,
            report: Arc::new(report),
            unsaved: Vec::new(),
            has_failed: false,
            settings_warnings: Warnings::new(),
        };
        let thread = thread::Builder::new().name("store".into());
        thread.spawn(move || worker.run(&inbox))?;
        Ok(Self(sender))
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: StoreRequest) {
        let _ = self.0.send(Message::StoreRequest(request));
    }

    /// Runs `step` on the thread, after every write that was asked for, and returns at once.
    pub fn then(&self, step: impl FnOnce() + Send + 'static) {
        let _ = self.0.send(Message::Then(Box::new(step)));
    }

    /// Waits for every write that was asked for.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        let _ = self.0.send(Message::Flush(done));
        let _ = wait.recv();
    }
}

impl Drop for Store {
    /// Serves a quit, a signal and an error alike.
    fn drop(&mut self) {
        self.flush();
    }
}

/// The thread's own state.
struct Worker {
    home: Home,
    saver: Saver,
    report: Report,
    /// The last state of each game that could not be written, to be tried again.
    unsaved: Vec<Save>,
    /// Whether the player has been told that saving fails.
    has_failed: bool,
    /// What was wrong at the last write of the settings.
    settings_warnings: Warnings,
}

impl Worker {
    /// Does each errand in turn, but for states that were outdated while the disk was busy.
    fn run(mut self, inbox: &Receiver<Message>) {
        let mut queue = VecDeque::new();
        while let Some(message) = queue.pop_front().or_else(|| inbox.recv().ok()) {
            queue.extend(inbox.try_iter());
            match message {
                Message::StoreRequest(request) if is_outdated(&request, queue.front()) => {}
                Message::StoreRequest(request) => self.carry_out(request),
                Message::Then(step) => step(),
                Message::Flush(_done) => self.save_again(),
            }
        }
    }

    /// Does a write here, and starts a read.
    fn carry_out(&mut self, request: StoreRequest) {
        let done = match request {
            StoreRequest::Save(save) => self.save(*save),
            StoreRequest::Close(save) => self.saver.close(&save),
            StoreRequest::Puzzle(result) => self.home.add_puzzle(result),
            StoreRequest::Remember(changes) => return self.remember(&changes),
            StoreRequest::Export(game) => {
                return (self.report)(StoreReply::Exported(self.home.export(&game)));
            }
            StoreRequest::ListUnfinished => {
                self.read(|home, to| StoreReply::Unfinished(home.unfinished_games(to)))
            }
            StoreRequest::ListFinished(from) => {
                self.read(|home, to| StoreReply::Finished(from.unread, home.history_page(from, to)))
            }
            StoreRequest::Count => self.read(|home, to| StoreReply::Counted(home.statistics(to))),
        };
        if let Err(cause) = done {
            self.report_failure(&cause);
        }
    }

    /// Writes changed settings. A failure is told once, and not at each step through a menu.
    fn remember(&mut self, changes: &[Setting]) {
        let mut warnings = Warnings::new();
        self.home.remember(changes, &mut warnings);
        if warnings != self.settings_warnings {
            warnings
                .iter()
                .cloned()
                .map(StoreReply::Warning)
                .for_each(&*self.report);
            self.settings_warnings = warnings;
        }
    }

    /// Tells the player that saving fails, once until it has worked again.
    fn report_failure(&mut self, cause: &io::Error) {
        if !std::mem::replace(&mut self.has_failed, true) {
            (self.report)(StoreReply::CannotSave(self.home.cannot_save(cause)));
        }
    }

    /// Writes a game, or else holds it for another try.
    fn save(&mut self, save: Save) -> io::Result<()> {
        self.unsaved.retain(|old| old.key() != save.key());
        self.save_again();
        let saved = self.saver.save(&save);
        saved.inspect_err(|_| self.unsaved.push(save))?;
        self.has_failed &= !self.unsaved.is_empty();
        Ok(())
    }

    /// Writes the games that are held, oldest first, in case the disk has room now.
    fn save_again(&mut self) {
        let works = |save: &&Save| self.saver.save(save).is_ok();
        let written = self.unsaved.iter().take_while(works).count();
        self.unsaved.drain(..written);
    }

    /// Runs a reading on a thread of its own, which neither a save nor a quit waits for.
    fn read(
        &self,
        reading: impl FnOnce(&Home, &mut Warnings) -> StoreReply + Send + 'static,
    ) -> io::Result<()> {
        let (home, report) = (self.home.clone(), Arc::clone(&self.report));
        let read = move || {
            let mut warnings = Warnings::new();
            let reply = reading(&home, &mut warnings);
            warnings
                .into_iter()
                .map(StoreReply::Warning)
                .for_each(&*report);
            report(reply);
        };
        thread::Builder::new()
            .name("reader".into())
            .spawn(read)
            .map(drop)
    }
}

/// Whether `request` saves a game in play, and the `next` message saves that game again.
fn is_outdated(request: &StoreRequest, next: Option<&Message>) -> bool {
    matches!((request, next), (StoreRequest::Save(old), Some(Message::StoreRequest(StoreRequest::Save(new))))
        if old.key() == new.key() && old.snapshot.played.outcome().is_none())
}
