//! The `release` section: the solver beside that of an earlier release, on positions from any seed.
//!
//! Both are run as programs, so that they are timed alike.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use connect_four::notation;

use crate::positions::{self, Case};
use crate::worker::Measurement;
use crate::{Options, speed, verdict};

/// The binary that is built with this benchmark.
pub const OURS: &str = env!("CARGO_BIN_EXE_connect_four");

/// Each board, the discs and the number of its positions, and how many times the release's speed this build should have.
const ROWS: [(&str, RangeInclusive<usize>, usize, f64); 4] = [
    ("8x7", 16..=16, 24, 2.0),
    ("9x7", 22..=22, 24, 2.0),
    ("7x6", 5..=9, 40, 1.5),
    ("10x7", 32..=32, 100, 1.5),
];
/// How many times the speed of one thread two should have, on the first board.
const TWO_THREADS: f64 = 1.7;

/// Prints both builds on each board, and fails if their scores differ.
pub fn run(options: &Options) -> Result<()> {
    let Some(release) = &options.release else {
        println!("this section needs --release");
        return Ok(());
    };
    let ratio = |of, ratio, least| {
        println!(
            "  {ratio:.2}x {of}, target {least}x: {}",
            verdict(ratio >= least)
        )
    };
    println!("{:<32}   seconds   M nodes  M nodes/s", "");
    for (name, discs, count, least) in ROWS.into_iter().filter(|row| options.wants(row.0)) {
        let count = if options.quick { 2 } else { count };
        println!("{name}, {count} positions of {discs:?} discs");
        let mut cases = positions::drawn(positions::shape_of(name)?, discs, count, options.seed);
        let theirs = measure("the release", release, &cases, 1)?;
        positions::set_expected(&mut cases, &theirs.scores)?;
        let ours = measure("this build", OURS.as_ref(), &cases, 1)?;
        ratio("the release's speed", theirs.seconds / ours.seconds, least);
        if name == ROWS[0].0 {
            let two = measure("this build, two threads", OURS.as_ref(), &cases, 2)?;
            ratio(
                "one thread's speed",
                ours.seconds / two.seconds,
                TWO_THREADS,
            );
        }
    }
    Ok(())
}

/// Has `binary` solve `cases`, which are all on one board, with no book, and prints that as `who`'s.
fn measure(who: &str, binary: &Path, cases: &[Case], threads: usize) -> Result<Measurement> {
    let size = cases.first().context("the set is empty")?.game.shape();
    let options = format!("solve --no-book --stats --size {size} --threads {threads}");
    let mut command = Command::new(binary);
    command
        .args(options.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {binary:?}"))?;
    let mut stdin = child.stdin.take().context("no pipe")?;
    let lines: String = cases
        .iter()
        .map(|case| notation::format(&case.game) + "\n")
        .collect();
    // A thread writes, so that neither pipe can fill while the other waits.
    std::thread::spawn(move || stdin.write_all(lines.as_bytes()));
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{binary:?}: {}", output.status);
    let measurement = total(&String::from_utf8(output.stdout)?)
        .with_context(|| format!("cannot read the answers of {binary:?}"))?;
    positions::verify(cases, &measurement.scores)
        .with_context(|| format!("{binary:?} is wrong"))?;
    speed::print(who, &measurement);
    Ok(measurement)
}

/// Adds up lines that end in a score, its nodes and its microseconds.
fn total(output: &str) -> Option<Measurement> {
    let mut total = Measurement {
        scores: Vec::new(),
        nodes: 0,
        seconds: 0.0,
        peak_mib: None,
    };
    for line in output.lines() {
        let mut fields = line.split_whitespace().rev();
        total.seconds += fields.next()?.parse::<f64>().ok()? / 1e6;
        total.nodes += fields.next()?.parse::<u64>().ok()?;
        total.scores.push(fields.next()?.parse().ok()?);
    }
    Some(total)
}
