//! Prints positions that could be exercises in `assets/lessons.toml`.
//!
//! ```text
//! cargo run --release --example lessons
//! ```

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;
use connect_four::generate::lessons::Finder;

/// Finds positions for exercises.
#[derive(Parser)]
struct Options {
    /// How many seeded games to search
    #[arg(long, default_value_t = 2000)]
    games: u64,
}

/// Searches game after game, and prints what each has.
fn main() -> Result<()> {
    let mut finder = Finder::default();
    for seed in 0..Options::parse().games {
        for line in finder.search(seed)? {
            writeln!(io::stdout(), "{line}")?;
        }
    }
    Ok(())
}
