//! The `analysis` section: how soon a fresh analysis board knows what every column of a 7x6 position is worth.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect_four::notation;

use crate::{Options, review};

/// The positions in a full run, and in a quick one.
const POSITIONS: (usize, usize) = (100, 3);

/// Prints the times for one position from each of the review's games.
pub fn run(options: &Options) -> Result<()> {
    let count = if options.quick {
        POSITIONS.1
    } else {
        POSITIONS.0
    };
    let mut times = Vec::new();
    for number in 0..count {
        let moves = notation::format(&review::play(number)?);
        let position = &moves[..1 + number % (moves.len() - 1)];
        times.push((first_column(position)?, position.to_owned()));
    }
    review::print_times("every column", times, [0.3, 3.0]);
    Ok(())
}

/// The time from launch to line mode's first column, which it prints once it has them all.
fn first_column(moves: &str) -> Result<Duration> {
    let home = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    command
        .args(["analyse", moves])
        .env("CONNECT_FOUR_HOME", home.path());
    let start = Instant::now();
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    let lines = BufReader::new(child.stdout.take().context("no output")?).lines();
    let timed = Vec::from_iter(
        lines
            .map_while(Result::ok)
            .map(|line| (start.elapsed(), line)),
    );
    child.wait()?;
    ensure!(
        timed.iter().all(|it| !it.1.starts_with("Proven:")),
        "some column of {moves} is not proven"
    );
    let first = timed.iter().find(|it| it.1.starts_with("Column "));
    Ok(first.context("no column was assessed")?.0)
}
