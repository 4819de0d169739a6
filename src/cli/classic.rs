//! The `classic` command.

use clap::Args;

use super::system;
use super::values::by;
use crate::plain;
use crate::util::classic_rng::ClassicSeed;

/// The classic game's one setting.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four classic
  connect_four classic --seed 42")]
pub struct ClassicArgs {
    /// Play in test mode with this seed, 1 to 4294967295, and ask for no mode
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(str::parse::<ClassicSeed>))]
    seed: Option<ClassicSeed>,
}

impl ClassicArgs {
    /// Plays one game, in line mode even on a terminal.
    pub fn run(self) -> anyhow::Result<()> {
        plain::converse(|console| plain::classic(console, self.seed, system::clock))
    }
}
