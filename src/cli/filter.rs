//! Reads positions from stdin and prints an answer for each, for `move` and `solve`.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::position;
use crate::notation::reader::{self, Options};
use crate::rules::Game;
use crate::util::input;

/// Prints an answer for each position on stdin. Any bad line makes the exit code a failure.
pub fn answer_lines(
    options: Options,
    mut answer: impl FnMut(&Game) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for entry in reader::entries(input::text_lines(io::stdin().lock()), options) {
        let entry = entry?;
        match position::unfinished(entry.position) {
            Ok(position) => print(&answer(&position.game)?)?,
            Err(cause) => code = refuse(entry.line, cause),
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

/// Says why a line gets no answer, and gives the exit code for a run with such a line.
pub fn refuse(line: u64, cause: impl Display) -> ExitCode {
    // A closed stderr must not stop the answers to the other lines.
    let _ = writeln!(io::stderr(), "line {line}: {cause}");
    ExitCode::FAILURE
}
