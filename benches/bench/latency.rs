//! The short waits: from launch to an easy answer, and from a cancel to the search's return.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use connect_four::engine::{Cancel, Limits, SolveError, Solver};
use connect_four::rules::Game;

use crate::{Options, positions, verdict};

/// How many launches the median is taken from.
const LAUNCHES: usize = 21;
/// A board for each kind of search, whose empty position none can finish.
const CANCELLED_BOARDS: [&str; 3] = ["8x7", "10x10", "99x99"];

/// Prints both waits beside their targets.
pub fn run(options: &Options) -> Result<()> {
    if options.wants("launch") {
        let mut times = (0..LAUNCHES)
            .map(|_| launch())
            .collect::<Result<Vec<_>>>()?;
        times.sort();
        report("launch to an easy answer, median", times[LAUNCHES / 2], 20);
    }
    if options.wants("cancel") {
        let mut worst = Duration::ZERO;
        for board in CANCELLED_BOARDS {
            for wait in [10, 70, 400] {
                worst = worst.max(cancel(board, Duration::from_millis(wait))?);
            }
        }
        report("cancel to return, worst", worst, 50);
    }
    Ok(())
}

/// Prints one wait, and whether it is within `most` milliseconds.
fn report(name: &str, time: Duration, most: u32) {
    let millis = time.as_secs_f64() * 1e3;
    let verdict = verdict(millis <= f64::from(most));
    println!("{name}: {millis:.1} ms, target {most} ms: {verdict}");
}

/// The whole life of the program, with its default settings, on a win in two.
fn launch() -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    let start = Instant::now();
    let output = command.args(["solve", "4455", "--no-book"]).output()?;
    let time = start.elapsed();
    ensure!(output.stdout == b"4455 18\n", "wrong answer: {output:?}");
    Ok(time)
}

/// How long a search of the empty `board` goes on when it is cancelled after `wait`.
fn cancel(board: &str, wait: Duration) -> Result<Duration> {
    let game = Game::new(positions::shape_of(board)?);
    let (cancel, mut solver) = (Cancel::new(), Solver::new());
    thread::scope(|scope| {
        let search = scope.spawn(|| solver.solve(&game, &Limits::none().with_cancel(&cancel)));
        thread::sleep(wait);
        let start = Instant::now();
        cancel.cancel();
        let stopped = matches!(search.join(), Ok(Err(SolveError::Stopped(_))));
        ensure!(stopped, "the search of {board} did not end by the cancel");
        Ok(start.elapsed())
    })
}
