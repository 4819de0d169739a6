//! The pattern that decides a line of best play, and why it wins.

use crate::coach::threat::{self, is_threat, name, parity};
use crate::rules::{Cell, Disc, Game};

/// The kind of pattern, by what the winner could play just before the loser's last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    /// The line has one or two moves.
    WinInOne,
    /// Two or more winning cells.
    DoubleThreat,
    /// One winning cell, with another above it.
    StackedThreats,
    /// No winning cell: the loser has to play beneath a threat in an odd row.
    OddThreat,
    /// A threat in an even row, which decides the game once the safe moves run out.
    EvenThreat,
}

impl Motif {
    /// Whether the loser runs out of safe moves.
    pub const fn is_zugzwang(self) -> bool {
        matches!(self, Self::OddThreat | Self::EvenThreat)
    }
}

/// The threats that win a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub motif: Motif,
    pub side: Disc,
    /// Each is a threat after `shown_at` moves of the line, and the winning disc lands on one.
    pub cells: Vec<Cell>,
    pub shown_at: usize,
}

impl Pattern {
    /// The pattern of the last `moves` of `end`, which are best play up to a win.
    pub fn of(end: &Game, moves: usize) -> Option<Self> {
        let (side, last) = (end.turn().other(), end.last_cell()?);
        let at = |played: usize| end.opening(end.ply() - moves + played);
        let open: Vec<Cell> = at(moves.saturating_sub(2)).winning_cells(side).collect();
        let (motif, cells) = match open[..] {
            _ if moves <= 2 => (Motif::WinInOne, vec![last]),
            [] if last.row % 2 == 0 => (Motif::OddThreat, vec![last]),
            [] => (Motif::EvenThreat, vec![last]),
            [lower] => (Motif::StackedThreats, vec![lower, last]),
            _ => (Motif::DoubleThreat, open),
        };
        let stands = |&played: &usize| {
            let game = at(played);
            cells.iter().all(|&cell| is_threat(&game, cell, side))
        };
        let shown_at = match motif {
            Motif::WinInOne => moves - 1,
            Motif::DoubleThreat => moves - 2,
            _ => (0..moves).find(stands)?,
        };
        Some(Self {
            motif,
            side,
            cells,
            shown_at,
        })
    }

    /// What decides a line from `start`, and why that wins.
    pub fn text(&self, start: &Game) -> String {
        let side = self.side;
        let lead = match (self.motif, self.shown_at) {
            (Motif::WinInOne, _) => {
                return format!("{side} can complete a line in {}.", name(self.cells[0]));
            }
            (_, 0) => format!("{side} has"),
            (_, 1) => format!("The move gives {side}"),
            (_, discs) => format!("In best play, by disc {discs} of the line {side} has"),
        };
        format!("{lead} {}. {}", self.words(), self.why(start))
    }

    /// What it is and where, as in `an even threat in column 3, row 4`.
    fn words(&self) -> String {
        match (self.motif, &self.cells[..]) {
            (Motif::StackedThreats, &[lower, upper]) => {
                let (column, low, high) = (lower.column, lower.row + 1, upper.row + 1);
                format!("two stacked threats in column {column}, rows {low} and {high}")
            }
            (_, &[one, two]) => format!("two threats at once, in {} and {}", name(one), name(two)),
            (_, &[cell]) => format!("an {} threat in {}", parity(cell), name(cell)),
            (_, cells) => format!("{} threats at once", cells.len()),
        }
    }

    /// Why it wins on the board of `game`.
    fn why(&self, game: &Game) -> String {
        let (side, loser) = (self.side, self.side.other());
        let ending = format!("In best play {loser} runs out of safe moves and plays beneath it.");
        match (self.motif, &self.cells[..]) {
            (Motif::StackedThreats, _) => "Blocking the lower one opens the upper one.".to_owned(),
            (Motif::DoubleThreat | Motif::WinInOne, _) => format!("{loser} can block only one."),
            (_, &[cell]) if threat::falls_to(game.shape(), cell) == side => {
                let rows = parity(cell);
                format!("If the other columns fill first, {side} gets the {rows} rows. {ending}")
            }
            _ => ending,
        }
    }
}
