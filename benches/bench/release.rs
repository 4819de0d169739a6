//! Measures a `connect_four` binary through `solve --stats`, so that ours and that of an earlier
//! release are timed alike.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use connect_four::notation;

use crate::positions::{self, Case};
use crate::worker::Measurement;

/// The binary that is built with this benchmark.
pub const OURS: &str = env!("CARGO_BIN_EXE_connect_four");

/// Has `binary` solve `cases`, which are all on one board, with no book.
pub fn measure(binary: &Path, cases: &[Case], threads: usize, mib: usize) -> Result<Measurement> {
    let size = cases.first().context("the set is empty")?.game.shape();
    let options =
        format!("solve --no-book --stats --size {size} --threads {threads} --memory {mib}");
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
