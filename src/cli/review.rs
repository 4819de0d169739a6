//! The `review` command.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::position::PositionArgs;
use super::values::by;
use super::{filter, review_each};
use crate::coach::{Coach, report};
use crate::notation::{self, Boards, Options, file};
use crate::rules::Game;

/// The end of `review --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four review 4455667
  connect_four review --file game.txt --json
  connect_four review --file games.txt --each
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
    /// Take each line as a game, even if together they could be one, and print JSON for each
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl ReviewArgs {
    /// Prints the review of the game given, or of each of many.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = Options {
            boards: Boards::Refuse,
            ..self.position.options(self.board)
        };
        let text = self.text()?;
        let Some(game) = self.one_game(&text, &options)? else {
            return review_each::run(&text, &options);
        };
        let review = crate::plain::review(&mut Coach::default(), &game, None)?;
        filter::print(&match self.json {
            true => report::json(&review, options.numbering)?,
            false => report::text(&review),
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// The text of the argument, the file or stdin.
    fn text(&self) -> anyhow::Result<String> {
        let text = match (&self.moves, &self.file) {
            (Some(moves), _) => return Ok(moves.clone()),
            (None, Some(path)) => File::open(path).map_err(Into::into).and_then(file::text),
            (None, None) if io::stdin().is_terminal() => {
                let advice = "give a game: MOVES, as in 'connect_four review 4453', or --file PATH";
                return Err(BadArgument(advice.to_owned()).into());
            }
            (None, None) => file::text(io::stdin()),
        };
        text.with_context(|| self.failure())
    }

    /// The game in `text`; `None` if it has one on each line.
    fn one_game(&self, text: &str, options: &Options) -> anyhow::Result<Option<Game>> {
        let position = match self.moves {
            _ if self.each => None,
            Some(_) => Some(
                notation::read(text, options)
                    .map_err(|cause| BadArgument::invalid("[MOVES]", text, cause))?,
            ),
            None => file::one_game(text, options).with_context(|| self.failure())?,
        };
        Ok(position.map(|position| position.game))
    }

    /// How a message about the file or stdin starts.
    fn failure(&self) -> String {
        match &self.file {
            Some(path) => format!("cannot review '{}'", path.display()),
            None => "cannot review stdin".to_owned(),
        }
    }
}
