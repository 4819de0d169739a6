//! Prints positions that could be exercises in `assets/lessons.toml`.
//!
//! ```text
//! cargo run --release --example lessons -- make_threat
//! ```

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;
use connect_four::generate::lessons;

/// Finds positions for exercises.
#[derive(Parser)]
struct Options {
    /// The question that is to decide them, by the name that `analyse --json` gives it
    idea: String,
    /// How many to find
    #[arg(long, default_value_t = 20)]
    count: u64,
}

/// Prints the exercises.
fn main() -> Result<()> {
    let options = Options::parse();
    Ok(writeln!(
        io::stdout(),
        "{}",
        lessons::exercises(&options.idea, options.count)?
    )?)
}
