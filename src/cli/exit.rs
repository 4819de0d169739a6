//! How the program ends when it cannot do what was asked: the message and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::StyledStr;
use clap::error::ContextValue;

use crate::referee::{Failure, stderr_lines};
use crate::util::text::{excerpt, printable};

/// The exit codes, for the help and the manual page.
pub const EXIT_CODES: &str = "0 done, 1 a failure or a bad input line, 2 a bad argument.";
/// The exit code for a bad argument.
const BAD_ARGUMENT: u8 = 2;
/// The most characters of a message, or of one of clap's tips, that are shown.
const MESSAGE_CHARS: usize = 400;

/// A fault in the arguments that shows only when they are taken together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadArgument(pub String);

impl BadArgument {
    /// Refuses the `value` of the argument `name`, in the words that clap uses.
    pub fn invalid(name: &str, value: &str, cause: impl Display) -> Self {
        let message = format!("invalid value '{}' for '{name}': {cause}", excerpt(value));
        Self(message)
    }
}

/// Prints clap's message: the help, the version or a bad argument.
pub fn report_clap(mut error: clap::Error) -> anyhow::Result<ExitCode> {
    if !error.use_stderr() {
        error.print()?;
        return Ok(ExitCode::SUCCESS);
    }
    let safe = error.context().map(|(kind, it)| (kind, sanitised(it)));
    for (kind, value) in Vec::from_iter(safe) {
        error.insert(kind, value);
    }
    // With stderr closed, the exit code is the only report.
    let _ = error.print();
    Ok(ExitCode::from(BAD_ARGUMENT))
}

/// Prints why a command failed. A reader that has closed the pipe is not a failure.
pub fn report(error: &anyhow::Error) -> ExitCode {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref());
    if causes.any(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let message = printable(&format!("{error:#}"), MESSAGE_CHARS);
    let _ = writeln!(io::stderr(), "error: {message}");
    if let Some(Failure::CannotStart(_, stderr)) = error.downcast_ref() {
        stderr_lines(stderr).for_each(|line| _ = writeln!(io::stderr(), "{line}"));
    }
    if error.is::<BadArgument>() {
        let _ = writeln!(io::stderr(), "\nFor more information, try '--help'.");
        return ExitCode::from(BAD_ARGUMENT);
    }
    ExitCode::FAILURE
}

/// A part of clap's message, with any argument that it repeats shortened and without control codes.
fn sanitised(value: &ContextValue) -> ContextValue {
    let tip = |tip: &StyledStr| printable(&tip.to_string(), MESSAGE_CHARS).into();
    match value {
        ContextValue::String(text) => ContextValue::String(excerpt(text)),
        ContextValue::StyledStrs(tips) => ContextValue::StyledStrs(tips.iter().map(tip).collect()),
        other => other.clone(),
    }
}
