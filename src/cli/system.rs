//! What a command asks of the system: the clock, a random seed, the kind of terminal, and its output.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use rand::TryRng;
use rand::rngs::SysRng;

use crate::learn::Day;
use crate::runtime::has_terminal;

/// The length of a day, in the unit of [`clock`].
const DAY_MICROS: u64 = 24 * 60 * 60 * 1_000_000;

/// The time in microseconds, so that two games started in one second differ.
pub fn clock() -> u64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    elapsed.unwrap_or_else(|early| early.duration()).as_micros() as u64
}

/// The date in UTC, so that every player has the same one.
pub fn today() -> Day {
    Day(clock() / DAY_MICROS)
}

/// A seed from the system's generator, or from the clock where there is none.
pub fn seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| clock())
}

/// Whether stdin and stdout are both a terminal that can do more than print lines.
pub fn has_full_screen() -> bool {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    has_terminal() && !dumb
}

/// Whether a command goes line by line: because `--plain` was given, or there is no full screen.
pub fn is_line_mode(plain: bool) -> bool {
    plain || !has_full_screen()
}

/// Writes one answer and flushes it, since a script may wait for it before it sends more.
pub fn print(answer: impl Display) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{answer}")?;
    Ok(stdout.flush()?)
}

/// Says why a line gets no answer, and gives the exit code for a run with such a line.
pub fn refuse(line: u64, cause: impl Display) -> ExitCode {
    // A closed stderr must not stop the answers to the other lines.
    let _ = writeln!(io::stderr(), "line {line}: {cause}");
    ExitCode::FAILURE
}
