//! Reviews a game for each line of a text, on every core, and prints the reviews in order.

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Context;

use super::filter;
use crate::coach::{Coach, Review};
use crate::engine::{Cancel, Memory};
use crate::notation::Numbering;
use crate::notation::reader::{Entry, Position};
use crate::plain::progress;
use crate::plain::report;
use crate::util::cores;
use crate::util::pool::{self, Results};

/// The memory that the workers' tables share, in mebibytes. None gets more than a solver's usual.
const TOTAL_MIB: usize = 1024;

/// An entry's line in the text, and its JSON or why it has none.
type Reviewed = io::Result<(u64, anyhow::Result<String>)>;

/// What the workers share.
struct Batch<I> {
    /// The entries that no worker has taken yet, each with its place in the output.
    entries: Mutex<I>,
    numbering: Numbering,
    done: AtomicUsize,
    cancel: Cancel,
}

/// Prints a line of JSON for each of `entries`. Any bad line makes the exit code a failure.
pub fn run(
    mut entries: impl Iterator<Item = io::Result<Entry>> + Send,
    numbering: Numbering,
) -> anyhow::Result<ExitCode> {
    let first = Vec::from_iter(entries.by_ref().take(cores::count().get()));
    let games = first.len();
    let batch = &Batch {
        entries: Mutex::new(first.into_iter().chain(entries).enumerate()),
        numbering,
        done: AtomicUsize::new(0),
        cancel: Cancel::new(),
    };
    let line = |_| format!("reviewed {} games; Ctrl-C quits", batch.done.load(Relaxed));
    thread::scope(|scope| {
        let worker = |coach: Coach| move |reviews| batch.work(coach, &reviews);
        let reviews = pool::in_order(scope, coaches(games)?.into_iter().map(worker))?;
        let code = progress::showing(line, || print(reviews));
        batch.cancel.cancel();
        code
    })
}

/// A coach for each core, or for each of fewer `games`, which then share out the cores.
fn coaches(games: usize) -> anyhow::Result<Vec<Coach>> {
    let workers = NonZeroUsize::new(games).map_or(NonZeroUsize::MIN, |it| it.min(cores::count()));
    let threads = cores::share(workers);
    let memory = Memory::from_mib((TOTAL_MIB / workers).clamp(1, Memory::DEFAULT.mib()))?;
    let coach = |_| Coach::with_resources(threads, memory);
    Ok((0..workers.get()).map(coach).collect())
}

impl<I: Iterator<Item = (usize, io::Result<Entry>)>> Batch<I> {
    /// Reviews entries until none is left, or nobody takes the reviews.
    fn work(&self, mut coach: Coach, reviews: &Results<Reviewed>) {
        let next = || self.entries.lock().ok()?.next();
        while let Some((place, entry)) = next() {
            let reviewed = (
                place,
                entry.map(|it| (it.line, self.review(&mut coach, it))),
            );
            self.done.fetch_add(1, Relaxed);
            if reviews.send(reviewed).is_err() {
                return;
            }
        }
    }

    /// The JSON for one entry.
    fn review(&self, coach: &mut Coach, entry: Entry) -> anyhow::Result<String> {
        let Position { game, given, .. } = entry.position?;
        let review = coach.review(Review::new(game, None).after(given), &self.cancel, |_| {});
        let review = review.context("the review stopped before its end")?;
        Ok(report::json(&review, self.numbering)?)
    }
}

/// Prints each review, or why there is none.
fn print(reviews: impl Iterator<Item = Reviewed>) -> anyhow::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for reviewed in reviews {
        match reviewed? {
            (_, Ok(json)) => progress::paused(|| filter::print(&json))?,
            (line, Err(cause)) => code = progress::paused(|| filter::refuse(line, cause)),
        }
    }
    Ok(code)
}
