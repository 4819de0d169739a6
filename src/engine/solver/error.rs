//! Why the solver gave no answer.

use std::io;

use super::{Bounds, Memory};
use crate::rules::MoveError;

/// Why the solver gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A limit was reached, with this much proven. The table keeps the work for another try.
    #[error("the search stopped with the score in the range {0}")]
    Stopped(Bounds),
    /// The game is over, so there is no move to score.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The system refused the table's memory.
    #[error("cannot reserve {memory} for the solver's table")]
    #[non_exhaustive]
    Memory {
        /// The size asked for.
        memory: Memory,
        /// The system's answer.
        #[source]
        cause: io::Error,
    },
}
