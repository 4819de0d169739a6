//! The work that waits for the store's thread. A save replaces a waiting one that it makes needless,
//! so the queue stays short without the sender ever waiting for the disk.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;

use crate::store::request::StoreRequest;
use crate::store::save::{Save, SeriesKey};

/// One piece of work.
pub enum Job {
    Request(StoreRequest),
    /// Try the failed saves again, and then drop the sender.
    Flush(Sender<()>),
    /// The same before the program ends, with a warning for each save that still fails.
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
