//! Makes `assets/puzzles.txt`, or with `--motifs`, `assets/motif_puzzles.txt`. The same options give the same file.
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
    /// How many puzzles of each length to find, or the most for each motif
    #[arg(long, default_value_t = EACH)]
    each: usize,
    /// Make the list that stocks the motifs which the built-in main list lacks
    #[arg(long)]
    motifs: bool,
    /// Where to write the list, if not in assets/
    #[arg(long)]
    out: Option<PathBuf>,
}

/// Finds the puzzles and writes them.
fn main() -> Result<()> {
    let Options {
        seed,
        each,
        motifs,
        out,
    } = Options::parse();
    let (list, asset) = match motifs {
        true => (puzzles::motif_list(seed, each)?, "assets/motif_puzzles.txt"),
        false => (puzzles::list(seed, each)?, "assets/puzzles.txt"),
    };
    let out = out.unwrap_or_else(|| asset.into());
    fs::write(&out, list).with_context(|| format!("cannot write {}", out.display()))
}
