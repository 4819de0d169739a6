//! The command line: turns the arguments into one call, and its result into an exit code.
//!
//! `command` lists the commands. Each has a file, with its arguments and a `run` method.

mod board;
mod classic;
mod command;
mod completions;
mod exit;
mod filter;
mod game;
mod launch;
mod man;
mod move_command;
mod network;
mod opponent;
mod players;
mod puzzle;
mod puzzle_list;
mod resume;
mod review;
mod solve;
mod stats;
mod system;
mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use command::Command;

/// The ways to call the program. Clap's own would show the three numbers as each optional.
const USAGE: &str = "\
connect_four [OPTIONS]
       connect_four PLAYERS COLUMNS ROWS [OPTIONS]
       connect_four COMMAND [OPTIONS]";

/// The end of `--help`.
const EXAMPLES: &str = "\
Examples:
  connect_four                       open the menu
  connect_four 2 7 6                 two players on the usual board
  connect_four 1 9 7 --level hard    you against the computer, on 9 by 7
  connect_four 2 12 9 --connect 5    five in a row
  connect_four classic --seed 42     the repeatable game of O and X
  connect_four move 4453             the computer's reply to these moves
  connect_four solve 4455            who wins from here with perfect play

Exit codes: 0 done, 1 a failure or a bad input line, 2 a bad argument.";

/// Connect Four for the terminal, on any board.
#[derive(Debug, Parser)]
#[command(name = "connect_four", bin_name = "connect_four", version)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: game::GameArgs,
}

/// Runs the program on this process's arguments.
pub fn run() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let result = match parse(&arguments) {
        Ok(cli) => cli.run(),
        Err(error) => exit::report_clap(error),
    };
    result.unwrap_or_else(|error| exit::report(&error))
}

/// Reads the arguments. A mistyped command is reported before the options that were meant for it.
fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(arguments).map_err(|error| {
        let first_alone = Cli::try_parse_from(arguments.iter().take(2)).err();
        let first_error = first_alone.filter(|first| first.kind() == ErrorKind::ValueValidation);
        first_error.unwrap_or(error)
    })
}

impl Cli {
    /// Runs the command that was named.
    fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            None => self.game.run(),
            Some(Command::Classic(command)) => command.run(),
            Some(Command::Host(command)) => command.run(),
            Some(Command::Join(command)) => command.run(),
            Some(Command::Move(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Puzzle(command)) => command.run(),
            Some(Command::Resume(command)) => command.run(),
            Some(Command::Stats(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(Self::command()),
            Some(Command::Man) => man::run(Self::command(), USAGE),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Cli::command().debug_assert();
    }
}
