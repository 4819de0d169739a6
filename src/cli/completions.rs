//! The `completions` command.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;

/// The end of `completions --help`.
const EXAMPLES: &str = "\
Examples:
  source <(connect_four completions bash)
  connect_four completions fish > ~/.config/fish/completions/connect_four.fish";

/// The shell to write for.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script. It is buffered, since the generator panics on a closed pipe.
    pub fn run(self, mut program: Command) -> anyhow::Result<ExitCode> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
