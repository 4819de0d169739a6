//! Makes `assets/model.bin` and `assets/move-order.bin`. The same options give the same weights.
//!
//! ```text
//! cargo run --release --example model
//! ```

#![allow(clippy::print_stderr)] // It runs for minutes, and shows how far it has got.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use connect_four::generate::{model, move_order};

/// Trains the evaluation, and refits the move order.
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
    /// How many positions to fit the solver's move order on; 0 keeps the built-in weights
    #[arg(long, default_value_t = 10_000)]
    order_positions: usize,
    /// Fit the move order from zero, and not from the built-in weights
    #[arg(long)]
    order_afresh: bool,
    /// Where to write the move order's weights
    #[arg(long, default_value = "assets/move-order.bin")]
    order_out: PathBuf,
}

/// Runs each step of the training.
fn main() -> Result<()> {
    let Options {
        rounds,
        seed,
        out,
        order_positions,
        order_afresh,
        order_out,
    } = Options::parse();
    model::train(rounds, seed, &out, |round, error| {
        eprintln!("round {round} of {rounds}: mean squared error {error:.4}");
    })?;
    eprintln!("fitting the move order on {order_positions} positions");
    let weights = move_order::fit(order_positions, seed, order_afresh)?;
    fs::write(&order_out, weights).with_context(|| format!("cannot write {order_out:?}"))
}
