//! The rules that a plan can have: the moves that each allows, and its words.

use super::board::{Board, Cells, Position};
use crate::rules::Disc;

/// Odd or even rows, counted from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rows {
    Even,
    Odd,
}

/// A kind of cell that a rule asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    OnTop,
    OnTopIn(Rows),
    In(Rows),
}

/// Win, else block, else play in a cell of the first step that has one, else anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    steps: Vec<Step>,
    /// Whether the cells directly below threats are left out of every step.
    avoids_threats: bool,
}

impl Rule {
    /// Every rule, the simplest first.
    pub fn all() -> Vec<Self> {
        let mut lists = vec![vec![Step::OnTop], vec![]];
        for rows in [Rows::Even, Rows::Odd] {
            lists.push(vec![Step::OnTop, Step::In(rows)]);
            lists.push(vec![Step::OnTopIn(rows), Step::In(rows)]);
        }
        let both = |steps: Vec<Step>| {
            [false, true].map(|avoids_threats| Self {
                steps: steps.clone(),
                avoids_threats,
            })
        };
        lists.into_iter().flat_map(both).collect()
    }

    /// The moves that it allows in `position`.
    pub fn moves(&self, board: &Board, position: &Position) -> Cells {
        let Position {
            own,
            opponent,
            playable,
            on_top,
        } = *position;
        let mut urgent = [own.threats & playable, opponent.threats & playable].into_iter();
        if let Some(cells) = urgent.find(|&cells| cells != 0) {
            return cells;
        }
        let avoided = if self.avoids_threats {
            board.below(own.threats | opponent.threats)
        } else {
            0
        };
        let open = playable & !avoided;
        let of = |rows| {
            if rows == Rows::Even {
                board.even_rows
            } else {
                !board.even_rows
            }
        };
        let mut steps = self.steps.iter().map(|&step| {
            open & match step {
                Step::OnTop => on_top,
                Step::OnTopIn(rows) => on_top & of(rows),
                Step::In(rows) => of(rows),
            }
        });
        steps.find(|&cells| cells != 0).unwrap_or(open)
    }

    /// The rule in words, addressed to `side`.
    pub fn words(&self, side: Disc) -> String {
        let on_top = format!("on top of {}'s last disc", side.other());
        let row = |rows| {
            if rows == Rows::Even {
                "an even row"
            } else {
                "an odd row"
            }
        };
        let step = |&step: &Step| match step {
            Step::OnTop => format!("{on_top}, else "),
            Step::OnTopIn(rows) => format!("{on_top} if that is {}, else ", row(rows)),
            Step::In(rows) => format!("in {}, else ", row(rows)),
        };
        let steps: String = self.steps.iter().map(step).collect();
        let never = if self.avoids_threats {
            ", but never directly below either colour's threat"
        } else {
            ""
        };
        format!("{side}: win if possible, else block. Otherwise play {steps}anywhere{never}.")
    }
}
