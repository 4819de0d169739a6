//! The ideas behind a puzzle, worked out from its solution.

use std::fmt;
use std::str::FromStr;

use crate::coach::tactics::{is_quiet, must_block};
use crate::coach::{Motif, Pattern};
use crate::rules::Game;

/// From this many discs on, the earlier moves of a solution have motifs of their own.
const LONG: usize = 4;

/// An idea that a puzzle shows. A puzzle may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleMotif {
    /// It ends with two columns that each win.
    DoubleThreat,
    /// It ends with a block that opens the winning cell above it.
    StackedThreats,
    /// Every move threatens to win at once.
    ForcingLine,
    /// The first move neither blocks nor threatens.
    QuietMove,
    /// It ends with nothing to block, and no move that does not open a winning cell.
    Zugzwang,
    /// A zugzwang whose winning cell is in an odd row.
    OddThreat,
    /// A zugzwang whose winning cell is in an even row.
    EvenThreat,
    /// One move alone does not lose.
    Defence,
}

impl PuzzleMotif {
    /// Every motif, in the order in which they are offered.
    pub const ALL: [Self; 8] = [
        Self::DoubleThreat,
        Self::StackedThreats,
        Self::ForcingLine,
        Self::QuietMove,
        Self::Zugzwang,
        Self::OddThreat,
        Self::EvenThreat,
        Self::Defence,
    ];

    /// The motifs of a `line` of positions up to a win, the main one first; `None` for a win in 1.
    pub(super) fn of(line: &[Game]) -> Option<Vec<Self>> {
        let ending = match Pattern::of(line.last()?, line.len() - 1)?.motif {
            Motif::WinInOne => return None,
            Motif::DoubleThreat => vec![Self::DoubleThreat],
            Motif::StackedThreats => vec![Self::StackedThreats],
            Motif::OddThreat => vec![Self::Zugzwang, Self::OddThreat],
            Motif::EvenThreat => vec![Self::Zugzwang, Self::EvenThreat],
        };
        let long = line.len() / 2 >= LONG;
        let mut defences = line[1..line.len() - 1].iter().step_by(2);
        let forcing = (long && defences.all(must_block)).then_some(Self::ForcingLine);
        let quiet = (long && is_quiet(&line[0], &line[1])).then_some(Self::QuietMove);
        let opening = Vec::from_iter(forcing.or(quiet));
        Some(match ending[0] {
            Self::Zugzwang => [ending, opening].concat(),
            _ => [opening, ending].concat(),
        })
    }

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DoubleThreat => "double-threat",
            Self::StackedThreats => "stacked-threats",
            Self::ForcingLine => "forcing-line",
            Self::QuietMove => "quiet-move",
            Self::Zugzwang => "zugzwang",
            Self::OddThreat => "odd-threat",
            Self::EvenThreat => "even-threat",
            Self::Defence => "defence",
        }
    }
}

/// Writes its name as words.
impl fmt::Display for PuzzleMotif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('-', " "))
    }
}

/// Reads either form of its name, in any case.
impl FromStr for PuzzleMotif {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.replace([' ', '_'], "-");
        let is_named = |motif: &Self| motif.name().eq_ignore_ascii_case(&name);
        let refusal = format!("the motifs are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(is_named).ok_or(refusal)
    }
}
