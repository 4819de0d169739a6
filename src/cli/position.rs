//! The options of every command that reads a position, and positions given as arguments.

use std::io;
use std::process::ExitCode;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::system;
use crate::notation::reader::{Options, Order, Position, ReadError, Started};
use crate::notation::{Numbering, reader};
use crate::rules::{Disc, Game, MoveError, Outcome};
use crate::util::input;

/// How positions are written.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct PositionArgs {
    /// Count columns from 0, in positions and in output for programs
    #[arg(long)]
    zero_based: bool,
    /// Who moved first in a grid of X and O
    #[arg(long, value_name = "x|o", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["x", "o"]).map(started), hide_possible_values = true)]
    started: Option<Started>,
    /// Pass over the score or label that ends each line
    #[arg(long, alias = "labeled")]
    labelled: bool,
}

impl PositionArgs {
    /// How columns are numbered.
    pub const fn numbering(self) -> Numbering {
        match self.zero_based {
            true => Numbering::FromZero,
            false => Numbering::FromOne,
        }
    }

    /// What the reader needs to know of these options and of the `board` options.
    pub fn options(self, board: BoardArgs) -> Options {
        Options {
            numbering: self.numbering(),
            labelled: self.labelled,
            started: self.started,
            ..board.options()
        }
    }

    /// The unfinished game that `text`, the value of the argument `name`, leads to.
    pub fn unfinished(
        self,
        board: BoardArgs,
        name: &str,
        text: &str,
    ) -> Result<Position, BadArgument> {
        let game = unfinished(reader::read(text, &self.options(board)));
        game.map_err(|cause| BadArgument::invalid(name, text, cause))
    }

    /// The unfinished game in the argument `[MOVES]`, if that was given.
    pub fn given(self, board: BoardArgs, moves: Option<&str>) -> Result<Option<Game>, BadArgument> {
        let read = |moves| Ok(self.unfinished(board, "[MOVES]", moves)?.game);
        moves.map(read).transpose()
    }

    /// Prints an answer for the `given` game, or else for each on stdin. Any bad line makes the exit code a failure.
    pub fn answer_each(
        self,
        board: BoardArgs,
        given: Option<Game>,
        mut answer: impl FnMut(&Game) -> anyhow::Result<String>,
    ) -> anyhow::Result<ExitCode> {
        let mut code = ExitCode::SUCCESS;
        if let Some(game) = given {
            return system::print(answer(&game)?).map(|()| code);
        }
        for entry in reader::entries(input::text_lines(io::stdin().lock()), self.options(board)) {
            let entry = entry?;
            match unfinished(entry.position) {
                Ok(position) => system::print(answer(&position.game)?)?,
                Err(cause) => code = system::refuse(entry.line, cause),
            }
        }
        Ok(code)
    }
}

/// Why some text is not a position with a move still to make.
#[derive(Debug, thiserror::Error)]
enum BadPosition {
    #[error(transparent)]
    Unread(#[from] ReadError),
    #[error("{}", MoveError::GameOver)]
    Finished,
    #[error("{over}: {0} has won on this board", over = MoveError::GameOver)]
    WonBoard(Disc),
}

/// The game that was `read`, provided that it is not over yet.
fn unfinished(read: Result<Position, ReadError>) -> Result<Position, BadPosition> {
    let position = read?;
    match (position.game.outcome(), position.order) {
        (None, _) => Ok(position),
        (Some(Outcome::Win(side)), Order::Found) => Err(BadPosition::WonBoard(side)),
        (Some(_), _) => Err(BadPosition::Finished),
    }
}

/// The side that `--started` names, once clap has checked the value.
fn started(value: String) -> Started {
    match value.eq_ignore_ascii_case("x") {
        true => Started::X,
        false => Started::O,
    }
}
