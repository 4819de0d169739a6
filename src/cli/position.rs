//! The options of every command that reads a position, and positions given as arguments.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::board::BoardArgs;
use super::exit::BadArgument;
use crate::notation::Numbering;
use crate::notation::reader::{self, Options, Order, Position, ReadError, Started};
use crate::rules::{Disc, MoveError, Outcome};

/// How positions are written.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct PositionArgs {
    /// Count columns from 0, in positions and in output for programs
    #[arg(long)]
    zero_based: bool,
    /// Who moved first in a grid of X and O
    #[arg(
        long,
        value_name = "x|o",
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(["x", "o"]).map(started))]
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
}

/// Why some text is not a position with a move still to make.
#[derive(Debug, thiserror::Error)]
pub enum BadPosition {
    #[error(transparent)]
    Unread(#[from] ReadError),
    #[error("{}", MoveError::GameOver)]
    Finished,
    #[error("{over}: {0} has won on this board", over = MoveError::GameOver)]
    WonBoard(Disc),
}

/// The game that was `read`, provided that it is not over yet.
pub fn unfinished(read: Result<Position, ReadError>) -> Result<Position, BadPosition> {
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
