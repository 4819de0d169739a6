//! The `move` command.

use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::opponent::OpponentArgs;
use super::position::PositionArgs;
use super::values::by;
use crate::engine::{Cancel, Engine, Opponent};

/// A position, and who is to answer it.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four move 4453 --level hard
  connect_four move 10,4,12 --size 12x9 --connect 5
  connect_four move 44p4 --rules popout
  connect_four move --seed 1 < positions.txt")]
pub struct MoveArgs {
    /// The columns played so far, - for none, or a position in another form. Without it, each line of stdin is a position
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl MoveArgs {
    /// Prints a move for the position given, or for each one on stdin.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine = Engine::new();
        let level = self.opponent.level()?.unwrap_or_default();
        let given = self.position.given(self.board, self.moves.as_deref())?;
        self.position.answer_each(self.board, given, |game| {
            let opponent = Opponent::new(level, self.opponent.seed())
                .with_time(self.opponent.time())
                .with_strength(self.opponent.strength());
            let choice = engine.choose(game, opponent, &Cancel::new());
            let played = choice.context("the computer found no move")?.played();
            Ok(self.position.numbering().write(played))
        })
    }
}
