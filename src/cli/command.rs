//! The list of commands, with the line of help for each.

use clap::Subcommand;

use super::{
    analyse, classic, completions, learn, match_command, move_command, network, puzzle, repertoire,
    resume, review, solve, stats,
};

/// Everything but the ordinary game, which needs no command word.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the repeatable game of O against X, line by line
    Classic(classic::ClassicArgs),
    /// Wait for a friend at another terminal
    Host(network::HostArgs),
    /// Play a friend who is waiting at another terminal
    Join(network::JoinArgs),
    /// Print the column that the computer would play
    Move(move_command::MoveArgs),
    /// Print the exact score of a position
    Solve(solve::SolveArgs),
    /// Judge every move of a game, and find the one that lost it
    Review(review::ReviewArgs),
    /// Try moves for both sides, and see what each column is worth
    #[command(visible_alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    /// Take short lessons, from four in a row to the middle game
    Learn(learn::LearnArgs),
    /// Learn to win as Red against every reply, or list the cards that do so
    Repertoire(repertoire::RepertoireArgs),
    /// Solve puzzles, starting with the day's, or list them
    Puzzle(puzzle::PuzzleArgs),
    /// Play two players against each other: our levels, or your own programs
    Match(match_command::MatchArgs),
    /// Find out how strong a program is
    Rate(match_command::RateArgs),
    /// Go on with the game that was saved last
    Resume(resume::ResumeArgs),
    /// Print your wins, ties, losses and streaks
    Stats(stats::StatsArgs),
    /// Print a script that completes commands and options in a shell
    Completions(completions::CompletionsArgs),
    /// Print the manual page, for `man -l -`
    #[command(after_help = "Examples:\n  connect_four man > connect_four.1")]
    Man,
}
