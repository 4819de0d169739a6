//! The idea behind a puzzle, worked out from its solution.

use std::fmt;

use crate::coach::tactics::{is_quiet, must_block};
use crate::rules::Game;

/// From this many discs on, the theme comes from the earlier moves rather than the last ones.
const LONG: usize = 4;

/// The main tactic of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// It ends with two columns that each win.
    DoubleThreat,
    /// It ends with a block that opens the winning cell above it.
    StackedThreats,
    /// It ends with nothing to block, and no move that does not open a winning cell.
    Zugzwang,
    /// Every move threatens to win at once.
    ForcingLine,
    /// The first move neither blocks nor threatens.
    QuietMove,
}

impl Theme {
    /// The theme of a `line` of positions, from a puzzle's start to its win; `None` for a win in 1.
    pub(super) fn of(line: &[Game]) -> Option<Self> {
        let [.., last_defence, _, _] = line else {
            return None;
        };
        let long = line.len() / 2 >= LONG;
        let mut defences = line[1..line.len() - 1].iter().step_by(2);
        Some(
            match last_defence
                .winning_cells(last_defence.turn().other())
                .count()
            {
                0 => Self::Zugzwang,
                _ if long && defences.all(must_block) => Self::ForcingLine,
                _ if long && is_quiet(&line[0], &line[1]) => Self::QuietMove,
                1 => Self::StackedThreats,
                _ => Self::DoubleThreat,
            },
        )
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DoubleThreat => "double threat",
            Self::StackedThreats => "stacked threats",
            Self::Zugzwang => "zugzwang",
            Self::ForcingLine => "forcing line",
            Self::QuietMove => "quiet move",
        })
    }
}
