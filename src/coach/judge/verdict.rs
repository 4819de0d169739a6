//! The verdict on a move: best, good, an inaccuracy, a mistake or a blunder.

use std::fmt;

use crate::engine::Score;

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proven to get the top score.
    Best,
    /// It keeps the outcome, or where that is not proven, seems to.
    Good,
    /// Not proven, but its estimate is well short of the best.
    Inaccuracy,
    /// Proven to turn a win into a draw.
    Mistake,
    /// Proven to turn a win or a draw into a loss.
    Blunder,
}

impl Verdict {
    /// Whether the move worsened the outcome, or is estimated to have.
    pub const fn is_error(self) -> bool {
        !matches!(self, Self::Best | Self::Good)
    }

    /// The verdict on a move that gets `score`, where `best` could be had.
    pub(in crate::coach) fn proven(score: Score, best: Score) -> Self {
        match score.value().signum() {
            _ if score == best => Self::Best,
            sign if sign == best.value().signum() => Self::Good,
            0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// Writes its name in lower case, as the report and the JSON have it.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}
