//! The ways in which an outside program can fail to move, and the words for them.

use std::process::ExitStatus;
use std::time::Duration;

/// Why a program gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// With the last lines that it wrote to stderr. All of it is safe to show.
    #[error("{0}")]
    CannotStart(String, Vec<String>),
    #[error("{0}")]
    Forfeit(Forfeit),
    #[error("it was stopped")]
    Cancelled,
    #[error("the match stopped after an internal error")]
    Panicked,
}

/// A fault that loses a program its game. Any text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub cause: Cause,
    /// The last lines that it wrote to stderr.
    pub stderr: Vec<String>,
    /// Whether it is a Kaggle agent that was not there for the game's first moves.
    pub joined_late: bool,
}

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("it ended without an answer ({0})")]
    Ended(ExitStatus),
    #[error("it closed its output without an answer")]
    Closed,
    #[error("it gave no answer within {} s", .0.as_secs_f64())]
    TooSlow(Duration),
    /// It has answered nothing since it was started.
    #[error(
        "it gave no answer within {} s. If it prints one, it must flush its output, as with print(column, flush=True)",
        .0.as_secs_f64()
    )]
    Silent(Duration),
    /// With the answer, and why it is no legal move.
    #[error("it answered \"{0}\", but {1}")]
    Illegal(String, String),
    #[error(
        "it printed more than one line for a move: \"{0}\" was extra. Any other output belongs on stderr"
    )]
    ExtraLine(String),
    #[error("it printed something that is no move: {0}")]
    Unreadable(crate::util::input::BadLine),
}

/// Writes the cause, as a clause.
impl std::fmt::Display for Forfeit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let late = ". A likely cause: it joined this game part-way, and on Kaggle every game starts from the empty board";
        write!(
            f,
            "{}{}",
            self.cause,
            if self.joined_late { late } else { "" }
        )
    }
}

/// The end of a program's `stderr`, indented under a heading; nothing if it wrote nothing.
pub fn stderr_lines(stderr: &[String]) -> impl Iterator<Item = String> {
    let heading = (!stderr.is_empty()).then(|| "The end of its stderr:".to_owned());
    heading
        .into_iter()
        .chain(stderr.iter().map(|line| format!("  {line}")))
}
