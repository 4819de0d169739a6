//! Improves `assets/repertoire.txt`, or makes it anew from a file with no cards.
//!
//! ```text
//! cargo run --release --example repertoire -- --minutes 60
//! ```
//!
//! The file is replaced after each round, so the run can be stopped at any time.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Context, Result};
use clap::Parser;
use connect_four::generate::book::replace;
use connect_four::generate::repertoire::Generator;

/// Shrinks the repertoire.
#[derive(Parser)]
struct Options {
    /// The file to start from and to replace
    #[arg(default_value = "assets/repertoire.txt")]
    file: PathBuf,
    /// How long to run
    #[arg(long, default_value_t = 60)]
    minutes: u64,
    /// The seconds of each round that go to fewer cards, fewer plans and plainer plans
    #[arg(long, num_args = 3, default_values_t = [150, 30, 10])]
    round: Vec<u64>,
}

/// Runs round after round, and saves after each.
fn main() -> Result<()> {
    let (options, start) = (Options::parse(), Instant::now());
    let text = fs::read_to_string(&options.file)
        .with_context(|| format!("cannot read {}", options.file.display()))?;
    let mut generator = Generator::resume(&text, UNIX_EPOCH.elapsed()?.as_secs())?;
    loop {
        let repertoire = generator.repertoire()?;
        replace(&options.file, repertoire.to_string().as_bytes())?;
        let (cards, plans) = (repertoire.cards.len(), repertoire.plans.len());
        writeln!(
            io::stdout(),
            "{:.0?}: {cards} cards, {plans} plans",
            start.elapsed()
        )?;
        if start.elapsed().as_secs() >= 60 * options.minutes {
            return Ok(());
        }
        generator.shrink_cards(Duration::from_secs(options.round[0]));
        generator.shrink_plans(Duration::from_secs(options.round[1]));
        generator.simplify_plans(Duration::from_secs(options.round[2]));
    }
}
