//! The `analyse` command.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::position::PositionArgs;
use super::screen::ScreenArgs;
use super::system;
use super::values::by;
use crate::coach::Coach;
use crate::engine::Cancel;
use crate::notation::reader::file::{self, Games};
use crate::notation::reader::{self, Options, Position, ReadError};
use crate::plain;
use crate::rules::Game;
use crate::runtime::warnings::read_and_warn;
use crate::store::disk;
use crate::ui::Start;

/// The position to start from, and where to show it.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four analyse
  connect_four analyse 4453
  connect_four analyse 17171 --json
  connect_four analyse --file game.txt --plain")]
pub struct AnalyseArgs {
    /// The position to start from [default: where you left off]
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    position: Option<String>,
    /// Read the position from this file
    #[arg(long, value_name = "PATH", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Go line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long)]
    plain: bool,
    /// Print the coach's first hint for the position as JSON, and exit
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    reading: PositionArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl AnalyseArgs {
    /// Opens the analysis board, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        let given = self.reading.options(self.board);
        let start = self.start(&given)?;
        let named = self.board.shape()?;
        let shape = start.as_ref().map_or(named, |it| it.game.shape());
        if self.json {
            let game = start.map_or(Game::new(shape), |it| it.game);
            let hint = Coach::default().hint(&game, None, &Cancel::new());
            let json = plain::report::hint_json(&game, hint.as_ref(), given.numbering);
            return system::print(json);
        }
        let options = Options {
            numbering: given.numbering,
            labelled: given.labelled,
            started: given.started,
            ..Options::for_paste(shape)
        };
        if system::is_line_mode(self.plain) {
            let tree = read_and_warn(|home, to| disk::read_tree(home, shape, to));
            let openings = read_and_warn(|home, to| disk::openings(home, shape, to));
            plain::converse(|console| {
                plain::analyse(console, tree, start, openings, options, system::seed())
            })
        } else {
            self.screen.open(Start::Analysis(options, start))
        }
    }

    /// The position in the argument or the file, if either is given.
    fn start(&self, options: &Options) -> anyhow::Result<Option<Position>> {
        let position = match (&self.position, &self.file) {
            (Some(text), _) => reader::read(text, options)
                .map_err(|cause| BadArgument::invalid("[POSITION]", text, cause))?,
            (None, Some(path)) => read_file(path, options)
                .with_context(|| format!("cannot analyse '{}'", path.display()))?,
            (None, None) => return Ok(None),
        };
        Ok(Some(position))
    }
}

/// The one position in the file at `path`.
fn read_file(path: &Path, options: &Options) -> anyhow::Result<Position> {
    match file::games(BufReader::new(File::open(path)?), options, false)? {
        Games::One(position) => Ok(position),
        Games::Many(_) => Err(ReadError::Many.into()),
    }
}
