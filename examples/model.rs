//! Makes `assets/model.bin`, or `assets/move-order.bin`.
//!
//! ```text
//! cargo run --release --example model -- train
//! cargo run --release --example model -- order
//! ```

#![allow(clippy::print_stderr)] // It runs for hours, and shows how far it has got.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use connect_four::generate::{model, move_order};

/// Makes the engine's weights.
#[derive(Parser)]
enum Command {
    /// Train the model by self-play
    Train {
        /// How many rounds to learn from, in all
        #[arg(long, default_value_t = 28_000)]
        rounds: u64,
        /// Decides the first weights and the random moves
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Where to write the weights
        #[arg(long, default_value = "assets/model.bin")]
        out: PathBuf,
        /// The file that a stopped run goes on from; delete it to start afresh
        #[arg(long, default_value = "target/model.checkpoint")]
        checkpoint: PathBuf,
    },
    /// Fit the solver's move order
    Order {
        /// How many positions to fit it on
        #[arg(long, default_value_t = 10_000)]
        positions: usize,
        /// Decides the positions and the steps
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Start from zero, and not from the built-in weights
        #[arg(long)]
        afresh: bool,
        /// Where to write the weights
        #[arg(long, default_value = "assets/move-order.bin")]
        out: PathBuf,
    },
}

/// Runs the command.
fn main() -> Result<()> {
    match Command::parse() {
        Command::Train {
            rounds,
            seed,
            out,
            checkpoint,
        } => model::train(rounds, seed, &out, &checkpoint, |round, error| {
            eprintln!("round {round} of {rounds}: mean squared error {error:.4}");
        }),
        Command::Order {
            positions,
            seed,
            afresh,
            out,
        } => fs::write(&out, move_order::fit(positions, seed, afresh)?)
            .with_context(|| format!("cannot write {out:?}")),
    }
}
