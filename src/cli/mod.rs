//! The command line: turns the arguments into one call, and its result into an exit code.
//!
//! `command` lists the commands. Those that belong together share a file, with their arguments and `run` methods.

mod command;
mod exit;
mod game;
mod learn;
mod manual;
mod match_command;
mod network;
mod options;
mod puzzle;
mod review;
mod saved;
mod screen;
mod solve;
mod system;
mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

use crate::plain;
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
  connect_four solve 4455            who wins from here with perfect play";

/// Connect Four for the terminal, on any board.
#[derive(Debug, Parser)]
#[command(name = "connect_four", bin_name = "connect_four", version)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(override_usage = USAGE, after_help = format!("{EXAMPLES}\n\nExit codes: {}", exit::EXIT_CODES))]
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
        let mut error = first_error.unwrap_or(error);
        if let Some(name) = displaced_number(&error, arguments) {
            let tip = format!("{name} goes here, as in 'connect_four 2 7 6'");
            let tips = ContextValue::StyledStrs(vec![tip.into()]);
            error.insert(ContextKind::Suggested, tips);
        }
        error
    })
}

/// Which of a game's three numbers was due where `error` found an unknown option.
fn displaced_number(error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let is_unknown = error.kind() == ErrorKind::UnknownArgument;
    let argument = error.get(ContextKind::InvalidArg).filter(|_| is_unknown)?;
    let option = argument.to_string();
    let is_option = |word: &OsString| word.to_string_lossy().starts_with(&option);
    let at = arguments.iter().position(is_option)?;
    let before = Cli::command().try_get_matches_from(&arguments[..at]).ok()?;
    let numbers = ["players", "columns", "rows"];
    let due = numbers.into_iter().find(|id| !before.contains_id(id))?;
    let is_number = |word: &OsString| word.to_string_lossy().parse::<usize>().is_ok();
    let is_game = due != "players" || arguments.get(at + 1).is_some_and(is_number);
    (is_game && before.subcommand().is_none()).then(|| due.to_uppercase())
}

impl Cli {
    /// Runs the command that was named. Those that answer line by line choose their own exit code.
    fn run(self) -> anyhow::Result<ExitCode> {
        let done = match self.command {
            None => self.game.run(),
            Some(Command::Classic { seed }) => {
                // Line mode, even on a terminal.
                plain::converse(|console| plain::classic(console, seed, system::clock))
            }
            Some(Command::Host(command)) => command.run(),
            Some(Command::Join(command)) => command.run(),
            Some(Command::Move(command)) => return command.run(),
            Some(Command::Solve(command)) => return command.run(),
            Some(Command::Review(command)) => return command.run(),
            Some(Command::Learn(command)) => command.run(),
            Some(Command::Repertoire(command)) => command.run(),
            Some(Command::Analyse(command)) => command.run(),
            Some(Command::Puzzle(command)) => command.run(),
            Some(Command::Match(command)) => command.run(),
            Some(Command::Rate(command)) => command.run(),
            Some(Command::Resume(command)) => command.run(),
            Some(Command::Stats(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(Self::command()),
            Some(Command::Man) => manual::print_man(Self::command(), USAGE),
        };
        done.map(|()| ExitCode::SUCCESS)
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Cli::command().debug_assert();
    }

    /// The program and each of its commands.
    fn commands() -> Vec<clap::Command> {
        let program = super::Cli::command();
        program
            .get_subcommands()
            .chain([&program])
            .cloned()
            .collect()
    }

    #[test]
    fn every_command_with_a_full_screen_takes_the_screen_options() {
        for command in commands() {
            let has = |id| command.get_arguments().any(|arg| arg.get_id() == id);
            let has_screen = has("plain") || has("watch");
            assert_eq!([has("theme"), has("ascii")], [has_screen; 2], "{command}");
        }
    }

    #[test]
    fn every_option_with_fixed_values_offers_them() {
        for arg in commands().iter().flat_map(clap::Command::get_opts) {
            let alone = clap::Arg::new("value").value_parser(arg.get_value_parser().clone());
            let alone = clap::Command::new("test").arg(alone);
            let refusal = |word: &str| alone.clone().try_get_matches_from(["test", word]).err();
            let offered = arg.get_possible_values();
            assert!(
                offered
                    .iter()
                    .all(|value| refusal(value.get_name()).is_none())
            );
            let names_choices = refusal("?")
                .is_some_and(|error| error.to_string().contains("choose "))
                || arg
                    .get_value_names()
                    .is_some_and(|names| names[0].contains('|'));
            assert!(
                !names_choices || !offered.is_empty(),
                "use values::one_of for {}",
                arg.get_id()
            );
        }
    }
}
