//! The rules that a plan can have: the moves that each allows, and its words.

use super::board::{Cells, PlanBoard, Playout};
use crate::rules::Disc;

/// Odd or even rows, counted from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rows {
    Even,
    Odd,
}

impl Rows {
    /// The cells of these rows.
    const fn cells(self, board: &PlanBoard) -> Cells {
        match self {
            Self::Even => board.even_rows,
            Self::Odd => !board.even_rows,
        }
    }

    /// The words for one such row.
    const fn words(self) -> &'static str {
        match self {
            Self::Even => "an even row",
            Self::Odd => "an odd row",
        }
    }
}

/// The cells that a rule asks for when there is nothing to win or block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Preference {
    /// No cell before another.
    None,
    /// The cell on top of the opponent's last disc.
    OnTop,
    /// That cell, else one in these rows.
    OnTopThen(Rows),
    /// A cell in these rows, and of those the one on top of the opponent's last disc.
    In(Rows),
}

impl Preference {
    /// The simplest first. Both kinds of row are tried for both sides, which covers any board's parity.
    const ALL: [Self; 6] = [
        Self::None,
        Self::OnTop,
        Self::OnTopThen(Rows::Even),
        Self::OnTopThen(Rows::Odd),
        Self::In(Rows::Even),
        Self::In(Rows::Odd),
    ];

    /// Its first and second choice of cells.
    const fn choices(self, board: &PlanBoard, on_top: Cells) -> [Cells; 2] {
        match self {
            Self::None => [0, 0],
            Self::OnTop => [on_top, 0],
            Self::OnTopThen(rows) => [on_top, rows.cells(board)],
            Self::In(rows) => [on_top & rows.cells(board), rows.cells(board)],
        }
    }

    /// The words that follow "play".
    fn words(self, opponent: Disc) -> String {
        let on_top = format!("on top of {opponent}'s last disc");
        match self {
            Self::None => "anywhere".to_owned(),
            Self::OnTop => format!("{on_top}, else anywhere"),
            Self::OnTopThen(rows) => format!("{on_top}, else in {}, else anywhere", rows.words()),
            Self::In(rows) => format!("in {} (preferably {on_top}), else anywhere", rows.words()),
        }
    }
}

/// The threats that a rule never plays directly below, except to win or block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Avoid {
    Nothing,
    OpponentsThreats,
    AllThreats,
}

impl Avoid {
    /// The simplest first.
    const ALL: [Self; 3] = [Self::Nothing, Self::OpponentsThreats, Self::AllThreats];

    /// The threats in question.
    const fn threats(self, position: &Playout) -> Cells {
        match self {
            Self::Nothing => 0,
            Self::OpponentsThreats => position.opponent.threats,
            Self::AllThreats => position.own.threats | position.opponent.threats,
        }
    }

    /// The clause that says so.
    fn words(self, opponent: Disc) -> String {
        let owner = match self {
            Self::Nothing => return String::new(),
            Self::OpponentsThreats => opponent.to_string(),
            Self::AllThreats => "either colour".to_owned(),
        };
        format!(", but never directly below {owner}'s winning cells")
    }
}

/// Win, else block, else play a preferred cell, else any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    preference: Preference,
    avoid: Avoid,
}

impl Rule {
    /// Every rule, the simplest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let with = |avoid| Preference::ALL.map(|preference| Self { preference, avoid });
        Avoid::ALL.into_iter().flat_map(with)
    }

    /// The moves that it allows in `position`. There are none if it avoids every playable cell.
    pub fn moves(self, board: &PlanBoard, position: &Playout) -> Cells {
        let playable = position.playable;
        let (wins, blocks) = (playable & position.own.threats, position.blocks());
        if wins | blocks != 0 {
            return if wins == 0 { blocks } else { wins };
        }
        let open = playable & !board.below(self.avoid.threats(position));
        let choices = self.preference.choices(board, position.on_top);
        let preferred = choices.into_iter().find(|cells| cells & open != 0);
        open & preferred.unwrap_or(open)
    }

    /// The rule in words, addressed to `side`.
    pub fn words(self, side: Disc) -> String {
        let place = self.preference.words(side.other());
        let avoid = self.avoid.words(side.other());
        format!("{side}: win if possible, else block. Otherwise play {place}{avoid}.")
    }
}
