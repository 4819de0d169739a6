//! The thread that carries out the store's requests, so that no front end waits for a disk.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::claim::OtherClaims;
use super::save_games::Saver;
use super::trees::TreeSaver;
use super::{Home, Warnings, file, find_games, history, settings};
use crate::notation::{self, reader::Export};
use crate::rules::Shape;
use crate::store::record::{Setting, Settings};
use crate::store::{Save, SeriesKey, StoreReply, StoreRequest};

/// How many games that could not be written are kept for another try.
const MAX_UNSAVED: usize = 20;
/// How long the last writes may take before Ctrl-C can end the program without them.
const UNINTERRUPTED: Duration = Duration::from_millis(1500);

/// How a reply reaches the front end, from any thread.
type Report = Arc<dyn Fn(StoreReply) + Send + Sync>;

/// A handle on the thread. Dropping one calls [`Self::finish`].
#[derive(Clone)]
pub struct Store {
    queue: Arc<Mutex<Queue>>,
    wake: SyncSender<()>,
}

impl Store {
    /// Starts the thread, which sleeps until there is work. `piped` keeps games out of the history.
    pub fn start(
        home: Home,
        piped: bool,
        report: impl Fn(StoreReply) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        // By default, a limit on file size would kill the program rather than fail the write.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let queue = Arc::new(Mutex::new(Queue::new(piped)));
        let (jobs, (wake, woken)) = (Arc::clone(&queue), mpsc::sync_channel(1));
        let worker = Worker {
            saver: Saver::new(home.clone(), piped),
            trees: TreeSaver::default(),
            home,
            report: Arc::new(report),
            unsaved: Vec::new(),
            has_failed: false,
            settings_warnings: Warnings::new(),
        };
        let thread = thread::Builder::new().name("store".into());
        thread.spawn(move || worker.run(&jobs, &woken))?;
        Ok(Self { queue, wake })
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: StoreRequest) {
        self.push(Job::Request(request));
    }

    /// Runs `step` on the thread, after every write that was asked for, and returns at once.
    pub fn then(&self, step: impl FnOnce() + Send + 'static) {
        self.push(Job::Then(Box::new(step)));
    }

    /// Waits for every write that was asked for.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.push(Job::Flush(done));
        let _ = wait.recv();
    }

    /// The last flush, before the program ends. It reports the moves of each game that is not saved.
    pub fn finish(&self) {
        let (done, wait) = mpsc::channel();
        self.push(Job::Finish(done));
        if wait.recv_timeout(UNINTERRUPTED) == Err(RecvTimeoutError::Timeout) {
            #[cfg(unix)]
            for signal in crate::util::signals::not_ignored(&[signal_hook::consts::SIGINT]) {
                let _ =
                    signal_hook::flag::register_conditional_default(signal, Arc::new(true.into()));
            }
            let _ = wait.recv();
        }
    }

    /// Queues `job`, and wakes the thread.
    fn push(&self, job: Job) {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.push(job);
        if self.wake.try_send(()) == Err(mpsc::TrySendError::Disconnected(())) {
            // The thread has panicked. Dropping its jobs ends any wait for them.
            while queue.pop().is_some() {}
        }
    }
}

impl Drop for Store {
    /// Runs on a quit, a signal and an error alike.
    fn drop(&mut self) {
        self.finish();
    }
}

/// The thread's own state.
struct Worker {
    home: Home,
    saver: Saver,
    trees: TreeSaver,
    report: Report,
    /// The last state of each game that could not be written, the oldest first.
    unsaved: Vec<Save>,
    /// Whether the player has been told that saving fails.
    has_failed: bool,
    /// What was wrong at the last write of the settings.
    settings_warnings: Warnings,
}

impl Worker {
    /// Removes what killed copies left, and then does each job in turn until every handle is dropped.
    fn run(mut self, queue: &Mutex<Queue>, woken: &Receiver<()>) {
        OtherClaims::read(&self.home);
        self.home.remove_old_drafts();
        let next = || queue.lock().ok()?.pop();
        for job in woken.iter().flat_map(|()| std::iter::from_fn(next)) {
            match job {
                Job::Request(request) => self.carry_out(request),
                Job::Then(step) => step(),
                Job::Flush(_done) => self.retry_unsaved(),
                Job::Finish(_done) => self.finish(),
            }
        }
    }

    /// Does a write here, and starts a read.
    fn carry_out(&mut self, request: StoreRequest) {
        let done = match request {
            StoreRequest::Save(save) => self.save(*save),
            StoreRequest::Close(save) => self.saver.close(&save),
            StoreRequest::Discard(saved) => {
                let refusal = self.saver.discard(&saved).err();
                let warning = refusal.map(|cause| format!("The game was not discarded: {cause}."));
                return warn(&self.report, Vec::from_iter(warning));
            }
            StoreRequest::Claim(endpoint) => return self.saver.claim(endpoint.as_ref()),
            StoreRequest::Grade(grade) => history::add_grade(&self.home, &grade),
            StoreRequest::Remember(changes) => return self.remember(&changes),
            StoreRequest::Adapt(_) if self.saver.piped => return,
            StoreRequest::Adapt(to) => return self.remember(&Settings::keys_of(to)),
            StoreRequest::Export(game) => return self.export(&game),
            StoreRequest::ListUnfinished => {
                self.read(|home, to| StoreReply::Unfinished(find_games::resumable_games(home, to)))
            }
            StoreRequest::ListFinished(from) => self.read(|home, to| {
                StoreReply::Finished(from.unread, history::history_page(home, from, to))
            }),
            StoreRequest::ListMistakes => {
                self.read(|home, to| StoreReply::Mistakes(history::mistakes(home, to)))
            }
            StoreRequest::ReadTree(shape) => return self.read_tree(shape),
            StoreRequest::EditTree(shape, edits) => {
                return warn(&self.report, self.trees.save(&self.home, shape, edits));
            }
            StoreRequest::ReadOpenings(shape) => self.read(move |home, to| {
                StoreReply::Openings(shape, history::openings(home, shape, to).into())
            }),
            StoreRequest::ReadProgress(today) => self.read(move |home, to| {
                StoreReply::Progress(Box::new(history::progress(home, today, to)))
            }),
            StoreRequest::Count => {
                self.read(|home, to| StoreReply::Counted(history::statistics(home, to)))
            }
        };
        // The player is told once, until saving has worked again.
        if let Err(cause) = done
            && !std::mem::replace(&mut self.has_failed, true)
        {
            (self.report)(StoreReply::CannotSave(self.home.cannot_save(&cause)));
        }
    }

    /// Reads a tree on this thread, so that it holds exactly the edits that were sent before.
    fn read_tree(&self, shape: Shape) {
        let mut warnings = Warnings::new();
        let tree = self.trees.read(&self.home, shape, &mut warnings);
        warn(&self.report, warnings);
        (self.report)(StoreReply::Tree(Box::new(tree)));
    }

    /// Writes changed settings. A failure is told once, and not at each step through a menu.
    fn remember(&mut self, changes: &[Setting]) {
        let mut warnings = Warnings::new();
        settings::write_settings(&self.home, changes, &mut warnings);
        if warnings != self.settings_warnings {
            warn(&self.report, warnings.clone());
            self.settings_warnings = warnings;
        }
    }

    /// Writes the moves under a comment that names their board, and says where they went, or why not.
    fn export(&self, export: &Export) {
        let write = || {
            let (folder, lock) = (self.home.data("exports")?, self.home.lock()?);
            let day = chrono::Local::now().date_naive();
            let path = file::unused_path(|n| folder.join(format!("{day}-{n}.txt")), &lock)?;
            let text = export.to_string();
            file::replace(&path, text.as_bytes(), file::Readers::AsBefore, &lock).map(|()| path)
        };
        (self.report)(StoreReply::Exported(match write() {
            Ok(path) => format!("Saved as {}", file::shown(&path)),
            Err(cause) => self.home.cannot_save(&cause),
        }));
    }

    /// Writes a game, or else keeps it for another try.
    fn save(&mut self, save: Save) -> io::Result<()> {
        self.unsaved.retain(|old| old.game_key() != save.game_key());
        self.retry_unsaved();
        self.saver.save(&save).inspect_err(|_| {
            self.unsaved.push(save);
            let excess = self.unsaved.len().saturating_sub(MAX_UNSAVED);
            self.unsaved.drain(..excess);
        })?;
        self.has_failed &= !self.unsaved.is_empty();
        Ok(())
    }

    /// Writes the unsaved games, oldest first, in case the disk has room now.
    fn retry_unsaved(&mut self) {
        let works = |save: &&Save| self.saver.save(save).is_ok();
        let written = self.unsaved.iter().take_while(works).count();
        self.unsaved.drain(..written);
    }

    /// Tries each unsaved game a last time, reports the moves of the rest, and gives up the claim.
    fn finish(&mut self) {
        self.unsaved.retain(|save| self.saver.save(save).is_err());
        let lost = self.unsaved.drain(..).map(|save| {
            let game = save.record.game;
            let (shape, moves) = (game.shape(), notation::format(&game));
            format!("This {shape} game was not saved: {moves}")
        });
        warn(&self.report, lost.collect());
        warn(&self.report, self.trees.finish(&self.home));
        self.saver.claim(None);
    }

    /// Runs `reading` on a thread of its own, which neither a save nor a quit waits for.
    fn read(
        &self,
        reading: impl FnOnce(&Home, &mut Warnings) -> StoreReply + Send + 'static,
    ) -> io::Result<()> {
        let (home, report) = (self.home.clone(), Arc::clone(&self.report));
        let read = move || {
            let mut warnings = Warnings::new();
            let reply = reading(&home, &mut warnings);
            warn(&report, warnings);
            report(reply);
        };
        let thread = thread::Builder::new().name("reader".into());
        thread.spawn(read).map(drop)
    }
}

/// Reports each of `warnings`.
fn warn(report: &Report, warnings: Warnings) {
    let replies = warnings.into_iter().map(StoreReply::Warning);
    replies.for_each(&**report);
}

/// One piece of work.
pub enum Job {
    Request(StoreRequest),
    /// Try the failed saves again, and then drop the sender.
    Flush(Sender<()>),
    /// Try the failed saves again before the program ends, with a warning for each save that still fails.
    Finish(Sender<()>),
    /// Run this.
    Then(Box<dyn FnOnce() + Send>),
}

/// Jobs in the order that they were sent.
pub struct Queue {
    jobs: VecDeque<Job>,
    /// Whether the games stay out of the history, so that their endings need not be written.
    piped: bool,
    /// The last game that had a save kept for writing, and so may have a file.
    started: Option<(Option<SeriesKey>, u32)>,
}

impl Queue {
    /// An empty queue.
    pub const fn new(piped: bool) -> Self {
        Self {
            jobs: VecDeque::new(),
            piped,
            started: None,
        }
    }

    /// Adds `job`, in place of the last job if that is now needless. Edits to one tree share a job.
    pub fn push(&mut self, job: Job) {
        if let Job::Request(StoreRequest::EditTree(shape, edits)) = &job
            && let Some(Job::Request(StoreRequest::EditTree(same, waiting))) = self.jobs.back_mut()
            && shape == same
        {
            return waiting.extend_from_slice(edits);
        }
        if let Some(old) = self.jobs.back().and_then(Job::save) {
            match job.save().is_some_and(|new| self.is_needless(old, new)) {
                true => _ = self.jobs.pop_back(),
                false => self.started = Some(old.game_key()),
            }
        }
        self.jobs.push_back(job);
    }

    /// Takes the oldest job.
    pub fn pop(&mut self) -> Option<Job> {
        let job = self.jobs.pop_front()?;
        if self.jobs.is_empty() {
            self.started = job.save().map(Save::game_key).or(self.started);
        }
        Some(job)
    }

    /// Whether writing `old` and then `new` leaves the same files as writing `new` alone.
    fn is_needless(&self, old: &Save, new: &Save) -> bool {
        let is_over = old.record.outcome().is_some();
        if old.game_key() == new.game_key() {
            return self.piped || !is_over;
        }
        // A game that has a file must be written to its end, or it would stay there as unfinished.
        let has_file = old.origin.is_some() || self.started == Some(old.game_key());
        self.piped && is_over && old.key == new.key && !has_file
    }
}

impl Job {
    /// The save that this job writes, if it is one.
    fn save(&self) -> Option<&Save> {
        match self {
            Self::Request(StoreRequest::Save(save)) => Some(save),
            _ => None,
        }
    }
}
