//! The `review` command.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::filter;
use super::values::by;
use crate::coach::{Coach, report};
use crate::notation::{self, move_file::MoveFile};
use crate::rules::Game;

/// The end of `review --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four review 4455667
  connect_four review --file game.txt --json
  connect_four review 3322114 --size 5x4";

/// A game, and the form of its review.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ReviewArgs {
    /// The columns played, in a whole game or part of one. Without it or --file, stdin holds them
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    /// Read the moves from this file
    #[arg(long, value_name = "PATH", conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

impl ReviewArgs {
    /// Prints the review of the game given.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let review = crate::plain::review(&mut Coach::default(), &self.game()?, None)?;
        filter::print(&match self.json {
            true => report::json(&review)?,
            false => report::text(&review),
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// The game in the argument, the file or stdin.
    fn game(&self) -> anyhow::Result<Game> {
        let shape = self.board.shape()?;
        match (&self.moves, &self.file) {
            (Some(moves), _) => Ok(notation::parse(moves, shape)
                .map_err(|cause| BadArgument::invalid("[MOVES]", moves, cause))?),
            (None, Some(path)) => (File::open(path).map_err(anyhow::Error::from))
                .and_then(|file| read_game(file, self.board))
                .with_context(|| format!("cannot review '{}'", path.display())),
            (None, None) if io::stdin().is_terminal() => {
                let advice = "give a game: MOVES, as in 'connect_four review 4453', or --file PATH";
                Err(BadArgument(advice.to_owned()).into())
            }
            (None, None) => read_game(io::stdin(), self.board).context("cannot review stdin"),
        }
    }
}

/// The game in `source`. The file's own board fills in for the options that were not given.
fn read_game(source: impl Read, board: BoardArgs) -> anyhow::Result<Game> {
    let file = MoveFile::read(source)?;
    Ok(file.game(board.or(file.shape()).shape()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exported_game_keeps_its_board_unless_an_option_says_otherwise() {
        let shape = |board| {
            read_game(&b"# 6x5 connect 3\n44\n"[..], board)
                .unwrap()
                .shape()
                .to_string()
        };
        assert_eq!(shape(BoardArgs::default()), "6x5 connect 3");
        assert_eq!(shape(BoardArgs::default().resized((8, 8))), "8x8 connect 3");
    }
}
