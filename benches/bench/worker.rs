//! Solves a set in a child process, so that the peak memory is that solver's alone.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Limits, Memory, Solver};
use connect_four::notation;
use serde::{Deserialize, Serialize};

use crate::positions::{self, Case};

/// A solver.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum SolverKind {
    Us {
        threads: NonZeroUsize,
        mib: usize,
    },
    /// The `connect-four-ai` crate, which plays 7×6 only.
    Peer,
}

/// What a child is asked to do.
#[derive(Debug, Deserialize, Serialize)]
struct Job {
    solver_kind: SolverKind,
    /// Whether it may use its own opening book.
    book: bool,
    size: String,
    positions: Vec<String>,
}

/// What it took to solve a set with one table.
#[derive(Debug, Deserialize, Serialize)]
pub struct Measurement {
    pub scores: Vec<i32>,
    pub nodes: u64,
    /// Wall-clock time, from making the solver to its last answer.
    pub seconds: f64,
    /// `None` where the system does not tell.
    pub peak_mib: Option<u64>,
}

impl Measurement {
    /// Millions of nodes a second.
    pub fn rate(&self) -> f64 {
        self.nodes as f64 / 1e6 / self.seconds
    }
}

/// Has a child process solve `cases`, which are all on one board.
pub fn measure(solver_kind: SolverKind, book: bool, cases: &[Case]) -> Result<Measurement> {
    let size = cases.first().context("the set is empty")?.game.shape();
    let moves = |case: &Case| notation::format(&case.game);
    let job = toml::to_string(&Job {
        solver_kind,
        book,
        size: size.to_string(),
        positions: cases.iter().map(moves).collect(),
    })?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--worker").stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    stdin.context("no pipe")?.write_all(job.as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(
        output.status.success(),
        "{solver_kind:?}: {}",
        output.status
    );
    Ok(toml::from_slice(&output.stdout)?)
}

/// The child's side: reads a job from stdin, and writes its measurement to stdout.
pub fn serve() -> Result<()> {
    let job: Job = toml::from_str(&io::read_to_string(io::stdin())?)?;
    let start = Instant::now();
    let answers = match job.solver_kind {
        SolverKind::Us { threads, mib } => ours(&job, threads, mib)?,
        SolverKind::Peer => peers(&job)?,
    };
    let measurement = Measurement {
        seconds: start.elapsed().as_secs_f64(),
        scores: answers.iter().map(|answer| answer.0).collect(),
        nodes: answers.iter().map(|answer| answer.1).sum(),
        peak_mib: peak_mib(std::process::id()).map(|mib| mib.ceil() as u64),
    };
    Ok(io::stdout().write_all(toml::to_string(&measurement)?.as_bytes())?)
}

/// Our score and node count for each position.
fn ours(job: &Job, threads: NonZeroUsize, mib: usize) -> Result<Vec<(i32, u64)>> {
    let shape = positions::shape_of(&job.size)?;
    let solver = Solver::new().with_book(job.book).with_threads(threads);
    let mut solver = solver.with_memory(Memory::from_mib(mib)?);
    let solve = |moves: &String| {
        let score = solver.solve(&notation::parse(moves, shape)?, &Limits::none())?;
        Ok((score.value(), solver.nodes()))
    };
    job.positions.iter().map(solve).collect()
}

/// The peer's score and node count for each position.
fn peers(job: &Job) -> Result<Vec<(i32, u64)>> {
    let mut solver = match job.book {
        true => connect_four_ai::Solver::new(),
        false => connect_four_ai::Solver::empty(),
    };
    let solve = |moves: &String| {
        let position = connect_four_ai::Position::from_moves(moves.trim_matches('-'))?;
        let score = solver.solve(&position);
        Ok((score.into(), solver.explored_positions as u64))
    };
    job.positions.iter().map(solve).collect()
}

/// The most memory that the process with this `id` has held at once, as Linux reports it.
pub fn peak_mib(id: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}
