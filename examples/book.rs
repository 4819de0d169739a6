//! Makes `assets/book.bin`. Stop it at any time: it goes on from the last finished shard.
//!
//! ```text
//! cargo run --release --example book -- solve --memory 8192
//! cargo run --release --example book -- merge
//! ```

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use connect_four::engine::{Memory, Solver};
use connect_four::generate::book::{self, SHARDS};

/// Generates the opening book.
#[derive(Parser)]
struct Options {
    /// The folder of finished shards
    #[arg(long, global = true, default_value = "assets/book-shards")]
    shards: PathBuf,
    #[command(subcommand)]
    step: Step,
}

/// The two halves of the work.
#[derive(Subcommand)]
enum Step {
    /// Solve the shards that are not in the folder yet
    Solve {
        /// The first shard, to share the work among machines
        #[arg(long, default_value_t = 0)]
        from: usize,
        /// The shard to stop before
        #[arg(long, default_value_t = SHARDS)]
        to: usize,
        /// The table's size in MiB; the positions share more work in a larger one
        #[arg(long, default_value_t = 4096)]
        memory: usize,
        /// How many threads search; every core by default
        #[arg(long)]
        threads: Option<NonZeroUsize>,
    },
    /// Join the shards in the folder into the book
    Merge {
        /// Where to write the book
        #[arg(long, default_value = "assets/book.bin")]
        out: PathBuf,
        /// Write it even if shards are missing, which leaves some openings slow
        #[arg(long)]
        partial: bool,
    },
}

/// Runs the step that was asked for.
fn main() -> Result<()> {
    let Options { shards, step } = Options::parse();
    match step {
        Step::Solve {
            from,
            to,
            memory,
            threads,
        } => {
            let solver = Solver::new().with_memory(Memory::from_mib(memory)?);
            let solver = threads.into_iter().fold(solver, Solver::with_threads);
            book::solve(solver, &shards, from..to)
        }
        Step::Merge { out, partial } => book::merge(&shards, &out, partial),
    }
}
