//! Waits for long work, such as a review, with a line on stderr that shows how it is going.

use std::io::{IsTerminal, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Context;

use crate::coach::{Coach, CoachReply, GameJudge, Review};
use crate::engine::{Cancel, Progress};
use crate::runtime::warnings;
use crate::store::disk::{self, Home};

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);
/// The time between two updates.
const REFRESH: Duration = Duration::from_millis(200);

/// No line of progress is longer than this.
const LONGEST: usize = 79;

/// Runs `work`. If it is long and stderr is a terminal, shows `progress` there until it ends.
pub fn metered<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let line = |elapsed: Duration| {
        let bounds = progress.bounds();
        let bounds = bounds.map_or_else(|| "?".to_owned(), |bounds| bounds.to_string());
        let (millions, seconds) = (progress.nodes() as f64 / 1e6, elapsed.as_secs_f64());
        let rate = millions / seconds;
        format!("score {bounds}, {millions:.1} M nodes, {rate:.2} M/s, {seconds:.0} s")
    };
    showing(line, work)
}

/// As [`metered`], with the ASCII line that `describe` makes of the time so far.
pub fn showing<T>(describe: impl Fn(Duration) -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        // Without a thread for the meter, the answer still comes.
        let _ = thread::Builder::new().spawn_scoped(scope, move || show(describe, &ended));
        work()
    })
}

/// Runs `print` while a line of progress may be on show. That is blanked first, and comes back below.
pub fn paused<T>(print: impl FnOnce() -> T) -> T {
    let mut stderr = io::stderr().lock();
    if stderr.is_terminal() && io::stdout().is_terminal() {
        let _ = write!(stderr, "\r{:1$}\r", "", room().min(LONGEST));
    }
    print()
}

/// Rewrites one line until the sender of `ended` is dropped, and then blanks it.
fn show(describe: impl Fn(Duration) -> String, ended: &Receiver<()>) -> io::Result<()> {
    let start = Instant::now();
    let (mut wait, mut width) = (QUIET, 0);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let mut line = describe(start.elapsed());
        line.truncate(room());
        width = line.len().max(width).min(room());
        io::stderr().write_all(format!("\r{line:width$}").as_bytes())?;
        wait = REFRESH;
    }
    if width > 0 {
        io::stderr().write_all(format!("\r{:width$}\r", "").as_bytes())?;
    }
    Ok(())
}

/// The characters that fit on a line. One that wrapped could not be rewritten.
fn room() -> usize {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., _)) => usize::from(columns) - 1,
        _ => usize::MAX,
    }
}

/// Judges those of the `latest` games that are still unjudged. A failure is only a warning.
pub fn judge_latest(latest: usize) {
    let line = Mutex::new(String::new());
    let line = || line.lock().unwrap_or_else(PoisonError::into_inner);
    let note = |done, all| *line() = format!("Judging your games: {done} of {all} done");
    let (home, cancel) = (Home::locate(), Cancel::new());
    let judge = || disk::judge_games(&home, latest, &mut GameJudge::default(), &cancel, note);
    if let Err(warning) = showing(|_| line().clone(), judge) {
        warnings::print(&warning);
    }
}

/// Fills in `review` to the end.
pub fn review(coach: &mut Coach, review: Review, cancel: &Cancel) -> anyhow::Result<Review> {
    let (done, last) = (AtomicUsize::new(0), review.game.ply());
    let moves = last - review.given;
    let count = |found: &CoachReply| {
        if let CoachReply::Note(note) = found {
            done.fetch_max(last + 1 - note.ply, Relaxed);
        }
    };
    let line = |_| {
        let done = done.load(Relaxed);
        format!("reviewed {done} of {moves} moves; Ctrl-C quits")
    };
    let review = showing(line, || coach.review(review, cancel, count));
    review.context("the review stopped before its end")
}
