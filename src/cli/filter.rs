//! Reads positions from stdin and prints an answer for each, for `move` and `solve`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::notation::{self, ParseError};
use crate::rules::{Game, MoveError, Shape};
use crate::util::input::{BadLine, Line, Lines};

/// Why some text is not a position with a move still to make.
#[derive(Debug, thiserror::Error)]
pub enum BadPosition {
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error(transparent)]
    Moves(#[from] ParseError),
    #[error("{}", MoveError::GameOver)]
    Finished,
}

/// Reads the moves of a game that is not over yet.
pub fn unfinished(moves: &str, shape: Shape) -> Result<Game, BadPosition> {
    let game = notation::parse(moves, shape)?;
    match game.outcome() {
        None => Ok(game),
        Some(_) => Err(BadPosition::Finished),
    }
}

/// Prints an answer for each position on stdin. Any bad line makes the exit code a failure.
pub fn answer_lines(
    shape: Shape,
    mut answer: impl FnMut(&Game) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    let mut lines = Lines::new(io::stdin().lock());
    let mut code = ExitCode::SUCCESS;
    for number in 1_u64.. {
        let Some(line) = lines.read()? else { break };
        match position(line, shape) {
            Ok(None) => {}
            Ok(Some(game)) => print(&answer(&game)?)?,
            Err(cause) => {
                code = ExitCode::FAILURE;
                // A closed stderr must not stop the answers to the other lines.
                let _ = writeln!(io::stderr(), "line {number}: {cause}");
            }
        }
    }
    Ok(code)
}

/// Writes one answer and flushes it, since a script may wait for it before it sends more.
pub fn print(answer: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{answer}")?;
    stdout.flush()
}

/// The position on a line; `None` for a blank line or a comment.
fn position(line: Line, shape: Shape) -> Result<Option<Game>, BadPosition> {
    let line = line?;
    let moves = notation::content(&line);
    moves.map(|moves| unfinished(moves, shape)).transpose()
}
