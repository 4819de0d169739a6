//! The list of commands, with the line of help for each.

use clap::Subcommand;

use super::values::by;
use super::{learn, manual, match_command, network, puzzle, review, saved, solve};
use crate::util::classic_rng::ClassicSeed;

/// Everything but the ordinary game, which needs no command word.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the repeatable game of O against X, line by line
    #[command(after_help = "\
Examples:
  connect_four classic
  connect_four classic --seed 42")]
    Classic {
        /// Play in test mode with this seed, 1 to 4294967295, and ask for no mode
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        #[arg(value_parser = by(str::parse::<ClassicSeed>))]
        seed: Option<ClassicSeed>,
    },
    /// Wait for a friend at another terminal
    Host(network::HostArgs),
    /// Play a friend who is waiting at another terminal
    Join(network::JoinArgs),
    /// Print the column that the computer would play
    Move(solve::MoveArgs),
    /// Print the exact score of a position
    Solve(solve::SolveArgs),
    /// Judge every move of a game, and find the one that lost it
    Review(review::ReviewArgs),
    /// Try moves for both sides, and see what each column is worth
    #[command(visible_alias = "analyze")]
    Analyse(review::AnalyseArgs),
    /// Take short lessons, from four in a row to the middle game
    Learn(learn::LearnArgs),
    /// Learn to win as Red against every reply, or list the cards that do so
    Repertoire(learn::RepertoireArgs),
    /// Solve puzzles, starting with the day's, or list them
    Puzzle(puzzle::PuzzleArgs),
    /// Play two players against each other: our levels, or your own programs
    Match(match_command::MatchArgs),
    /// Find out how strong a program is
    Rate(match_command::RateArgs),
    /// Go on with the game that was saved last
    Resume(saved::ResumeArgs),
    /// Print your wins, ties, losses and streaks
    Stats(saved::StatsArgs),
    /// Print a script that completes commands and options in a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, for `man -l -`
    #[command(after_help = "Examples:\n  connect_four man > connect_four.1")]
    Man,
}
