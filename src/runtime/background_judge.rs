//! The judging of finished games in the background, which rests when it is told to.

use std::io;
use std::sync::mpsc::{self, Receiver};

use super::worker::Worker;
use crate::coach::GameJudge;
use crate::engine::Cancel;
use crate::store::StoreReply;
use crate::store::disk::{self, Home, JUDGED_GAMES, Store};

/// One pass over the unjudged games.
struct Pass {
    /// Closes once the saves that came before the pass are written.
    saved: Receiver<()>,
    report: Box<dyn Fn(StoreReply) + Send>,
}

/// Owns the judge's thread, which starts at its first pass. Dropping it does not wait for that.
#[derive(Default)]
pub struct Judging {
    worker: Option<Worker<Pass>>,
    /// Whether the latest pass, running or done, takes in every finished game.
    is_current: bool,
}

impl Judging {
    /// Starts a pass after the saves that `store` has queued, unless there is no need of one.
    pub fn resume(
        &mut self,
        store: &Store,
        report: impl Fn(StoreReply) + Send + 'static,
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_current, true) {
            let ((writing, saved), report) = (mpsc::channel(), Box::new(report));
            store.then(move || drop(writing));
            Worker::running(&mut self.worker, "judge", run)?.give(Pass { saved, report });
        }
        Ok(())
    }

    /// Stops the pass at once. The next one starts from the newest game again.
    pub fn rest(&mut self) {
        self.is_current = false;
        self.worker.iter().for_each(Worker::cancel);
    }
}

impl Drop for Judging {
    /// A judgement that is lost is made again, so quitting need not wait for the disk.
    fn drop(&mut self) {
        self.worker.take().into_iter().for_each(Worker::detach);
    }
}

/// Judges what is unjudged. The solver's table is kept through a rest, and freed at the end.
fn run(judge: &mut GameJudge, pass: Pass, cancel: &Cancel) {
    let _ = pass.saved.recv();
    let on_progress = |done, _| {
        if done > 0 {
            (pass.report)(StoreReply::Judged);
        }
    };
    // Where nothing can be written, the player hears of it when a game is saved.
    let _ = disk::judge_games(&Home::locate(), JUDGED_GAMES, judge, cancel, on_progress);
    if !cancel.is_cancelled() {
        *judge = GameJudge::default();
    }
}
