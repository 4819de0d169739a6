//! Plans: rules in words and numbered boards that a person can follow, each proven to win against every reply.

mod board;
mod check;
pub mod numbered;
mod proof;
mod rule;

use crate::engine::Cancel;
use crate::rules::{Cell, Column, Disc, Game};
use board::PlanBoard;
pub use board::{Cells, Playout, each};
#[cfg(test)]
pub use check::Step;
pub use check::{CellsHash, Check};
use proof::RuleProver;
use rule::Rule;

/// A rule that wins for one side from one position, whatever the opponent does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    start: Game,
    side: Disc,
    rule: Rule,
    cells: Vec<Cell>,
    line: Vec<Cell>,
}

impl Plan {
    /// The earliest plan for `side` along `line`, which is best play from `before`, after its first move.
    ///
    /// The search is bounded by a count of positions. `None` if it proves no plan, or is cancelled.
    pub fn find(before: &Game, line: &[Column], side: Disc, cancel: &Cancel) -> Option<Self> {
        let mut prover = RuleProver::new();
        let mut game = before.clone();
        for &column in line {
            game.play(column).ok()?;
            if cancel.is_cancelled() {
                return None;
            }
            if let Some(plan) = Self::starting_at(&game, side, &mut prover) {
                return Some(plan);
            }
        }
        None
    }

    /// The position from which the rule wins. Either side may be to move.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// The side that wins.
    pub const fn side(&self) -> Disc {
        self.side
    }

    /// The rule in words. Every choice that they leave open is proven to win.
    pub fn rule(&self) -> String {
        self.rule.words(self.side)
    }

    /// The moves that the rule allows in a `game` reached from the start; none on the opponent's turn.
    pub fn allowed(&self, game: &Game) -> Vec<Column> {
        let Some(board) = PlanBoard::new(game, self.side).filter(|_| game.turn() == self.side)
        else {
            return Vec::new();
        };
        let cells = board.list(self.rule.moves(&board, &board.start));
        cells.map(|it| it.column).collect()
    }

    /// The empty cells that the winner fills in some continuation, and the opponent in none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A line that the plan completes: of the winner's discs and [`Self::cells`], if there is such a line.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// The plan with the simplest rule that is proven to win from `game`.
    fn starting_at(game: &Game, side: Disc, prover: &mut RuleProver) -> Option<Self> {
        let board = PlanBoard::new(game, side)?;
        let prove = |rule| Some((rule, prover.prove(&board, rule, game.turn() == side)?));
        let (rule, proof) = Rule::all().find_map(prove)?;
        Some(Self {
            start: game.clone(),
            side,
            rule,
            cells: board.list(proof.sure_cells()).collect(),
            line: board.whole_line(game.grid(), side, proof.deciding_line()?)?,
        })
    }
}

#[cfg(test)]
mod tests;
