//! The `completions` command.

use std::io::{self, Write};

use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

/// The shell to write for.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  source <(connect_four completions bash)
  connect_four completions fish > ~/.config/fish/completions/connect_four.fish")]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script. It is buffered, since the generator panics on a closed pipe.
    pub fn run(self, program: Command) -> anyhow::Result<()> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut for_completion(&program), name, &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Fish {
            // The script gives up on an option whose value is still to come, and so offers no values.
            script = script.replacen("    or return\n", "    or return 0\n", 1);
        }
        Ok(io::stdout().write_all(script.as_bytes())?)
    }
}

/// The program with PLAYERS as two more commands. The generated scripts cannot follow a first
/// word that is either a number or a command.
fn for_completion(program: &Command) -> Command {
    let shown = program.get_arguments().filter(|arg| !arg.is_hide_set());
    let after_players: Vec<&Arg> = shown.filter(|arg| arg.get_id() != "players").collect();
    let game = |players| Command::new(players).args(after_players.clone());
    let options = program.get_arguments().filter(|arg| !arg.is_positional());
    Command::new("connect_four")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommand(game("1").about("Play the computer"))
        .subcommand(game("2").about("Play another person"))
        .subcommands(program.get_subcommands())
        .mut_args(without_files)
        .mut_subcommands(|command| command.mut_args(without_files))
}

/// Keeps the shell from offering file names for an option that is not a path.
fn without_files(arg: Arg) -> Arg {
    // With this hint on a positional argument, zsh would offer no options in its place.
    let is_option = !arg.is_positional() && arg.get_action().takes_values();
    match is_option && arg.get_value_hint() == ValueHint::Unknown {
        true => arg.value_hint(ValueHint::Other),
        false => arg,
    }
}
