//! The benchmark: `cargo bench -- [SECTION...] [--positions DIR] [--quick]`.
//!
//! Each section has a file, and a line in `SECTIONS`.

#![allow(clippy::print_stdout)] // The tables are this program's whole purpose.

mod adaptive;
mod analysis;
mod check;
mod clock;
mod frame;
mod games;
mod ladder;
mod latency;
mod model;
mod pop_out;
mod positions;
#[path = "../../tests/e2e/pty.rs"]
pub mod pty;
mod pupil;
mod referee;
mod release;
mod repertoire;
mod review;
mod speed;
mod storage;
mod worker;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

/// Prints one section. It fails on a wrong answer; a missed target is only reported.
type Section = fn(&Options) -> Result<()>;

/// Every section, in the order in which they run.
const SECTIONS: &[(&str, Section)] = &[
    ("check", check::run),
    ("speed", speed::run),
    ("release", release::run),
    ("ladder", ladder::run),
    ("adaptive", adaptive::run),
    ("popout", pop_out::run),
    ("clock", clock::run),
    ("model", model::run),
    ("pupil", pupil::run),
    ("review", review::run),
    ("repertoire", repertoire::run),
    ("analysis", analysis::run),
    ("referee", referee::run),
    ("storage", storage::run),
    ("frame", frame::run),
];

/// Measures the engine, and checks its answers.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// The sections to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SECTIONS.iter().map(|section| section.0)))]
    sections: Vec<String>,
    /// A folder of files such as 7x6-end-easy.txt, with lines of `<moves> <score>`.
    /// Without it, seeded positions stand in
    #[arg(long, value_name = "DIR")]
    positions: Option<PathBuf>,
    /// The binary of an earlier release, to measure beside this build
    #[arg(long, value_name = "PATH")]
    release: Option<PathBuf>,
    /// Decides the positions on which the solver is measured beside the release
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do a small part of the work, which is too little to judge a target by
    #[arg(long)]
    quick: bool,
    /// Run only the rows whose name contains this; may be repeated
    #[arg(long, value_name = "TEXT")]
    row: Vec<String>,
    /// Leave out the connect-four-ai crate
    #[arg(long)]
    no_peer: bool,
    /// Cargo passes this under `cargo bench`, and not under `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
    /// Do one measurement for a parent process
    #[arg(long, hide = true)]
    worker: bool,
}

impl Options {
    /// Whether the row called `name` is to run.
    fn wants(&self, name: &str) -> bool {
        self.row.is_empty() || self.row.iter().any(|part| name.contains(part))
    }
}

/// The word for a target.
const fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

/// Runs the sections that were named, or all of them.
fn main() -> Result<()> {
    let options = Options::parse();
    if options.worker {
        return worker::serve();
    }
    let named = |name| options.sections.is_empty() || options.sections.iter().any(|s| s == name);
    for &(name, run) in SECTIONS {
        if options.bench && named(name) {
            println!("\n== {name} ==");
            run(&options)?;
        }
    }
    Ok(())
}
