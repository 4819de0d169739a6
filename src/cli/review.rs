//! The `review` command.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::position::PositionArgs;
use super::values::by;
use super::{filter, review_each};
use crate::coach::{Coach, Review};
use crate::engine::Cancel;
use crate::notation::reader::file::{self, Games};
use crate::notation::reader::{self, Boards, Options};
use crate::plain::report;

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
        let position = match self.games(&options)? {
            Games::One(position) => position,
            Games::Many(entries) => return review_each::run(entries, options.numbering),
        };
        let review = Review::new(position.game, None).after(position.given);
        let review = crate::plain::review(&mut Coach::default(), review, &Cancel::new())?;
        filter::print(&match self.json {
            true => report::json(&review, options.numbering)?,
            false => report::text(&review),
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// The games in the argument, the file or stdin.
    fn games(&self, options: &Options) -> anyhow::Result<Games<'_>> {
        let source: Box<dyn BufRead + Send> = match (&self.moves, &self.file) {
            (Some(moves), _) if self.each => Box::new(moves.as_bytes()),
            (Some(moves), _) => {
                let refusal = |cause| BadArgument::invalid("[MOVES]", moves, cause);
                return Ok(Games::One(reader::read(moves, options).map_err(refusal)?));
            }
            (None, Some(path)) => Box::new(BufReader::new(
                File::open(path).with_context(|| self.failure())?,
            )),
            (None, None) if io::stdin().is_terminal() => {
                let advice = "give a game: MOVES, as in 'connect_four review 4453', or --file PATH";
                return Err(BadArgument(advice.to_owned()).into());
            }
            (None, None) => Box::new(BufReader::new(io::stdin())),
        };
        file::games(source, options, self.each).with_context(|| self.failure())
    }

    /// How a message about the file or stdin starts.
    fn failure(&self) -> String {
        match &self.file {
            Some(path) => format!("cannot review '{}'", path.display()),
            None => "cannot review stdin".to_owned(),
        }
    }
}
