//! Makes `assets/puzzles.txt`. The same options give the same file.
//!
//! ```text
//! cargo run --release --example puzzles
//! ```

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use connect_four::generate::puzzles::{self, EACH, SEED};

/// Generates the puzzles.
#[derive(Parser)]
struct Options {
    /// Decides which games are played
    #[arg(long, default_value_t = SEED)]
    seed: u64,
    /// How many puzzles of each length to find
    #[arg(long, default_value_t = EACH)]
    each: usize,
    /// Where to write the list
    #[arg(long, default_value = "assets/puzzles.txt")]
    out: PathBuf,
}

/// Finds the puzzles and writes them.
fn main() -> Result<()> {
    let Options { seed, each, out } = Options::parse();
    let list = puzzles::list(seed, each)?;
    fs::write(&out, list).with_context(|| format!("cannot write {}", out.display()))
}
