//! Makes `assets/model.bin`. The same options give the same weights.
//!
//! ```text
//! cargo run --release --example model
//! ```

#![allow(clippy::print_stderr)] // It runs for minutes, and shows how far it has got.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use connect_four::generate::model;

/// Trains the evaluation.
#[derive(Parser)]
struct Options {
    /// How many rounds of self-play to learn from
    #[arg(long, default_value_t = 2000)]
    rounds: usize,
    /// Decides the first weights and the random moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the weights, which is done every 100 rounds
    #[arg(long, default_value = "assets/model.bin")]
    out: PathBuf,
}

/// Runs each step of the training.
fn main() -> Result<()> {
    let Options { rounds, seed, out } = Options::parse();
    model::train(rounds, seed, &out, |round, error| {
        eprintln!("round {round} of {rounds}: mean squared error {error:.4}");
    })
}
