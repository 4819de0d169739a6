//! Plans: rules in words and numbered boards that a person can follow, each proven to win against every reply.

mod board;
mod check;
pub mod numbered;
mod rule;

use std::collections::BTreeMap;

use crate::engine::Cancel;
use crate::rules::{Cell, Column, Disc, Game};
use board::PlanBoard;
pub use board::{Cells, Playout, each};
pub use check::{CellsHash, Check, Step};
use rule::Rule;

/// The positions that the searches for one plan share.
const NODES: usize = 300_000;
/// The positions that a search may visit even when those are used up.
const SHORT_PROOF: usize = 200;

/// A rule that wins for one side from one position, whatever the opponent does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The position from which the rule wins. Either side may be to move.
    pub start: Game,
    /// The side that wins.
    pub side: Disc,
    rule: Rule,
    /// The empty cells that the winner fills in some continuation, and the opponent in none.
    pub cells: Vec<Cell>,
    /// A line that the plan completes: of the winner's discs and [`Self::cells`], if there is such a line.
    pub line: Vec<Cell>,
}

impl Plan {
    /// The earliest plan for `side` along `line`, which is best play from `before`, after its first move.
    ///
    /// The search is bounded by a count of positions. `None` if it proves no plan, or is cancelled.
    pub fn find(before: &Game, line: &[Column], side: Disc, cancel: &Cancel) -> Option<Self> {
        let (mut game, mut nodes_left) = (before.clone(), NODES);
        for &column in line {
            game.play(column).ok()?;
            if cancel.is_cancelled() {
                return None;
            }
            if let Some(plan) = Self::starting_at(&game, side, &mut nodes_left) {
                return Some(plan);
            }
        }
        None
    }

    /// The rule in words. Every choice that they leave open is proven to win.
    pub fn rule(&self) -> String {
        self.rule.words(self.side)
    }

    /// The moves that the rule allows in a `game` reached from the start; none on the opponent's turn.
    pub fn allowed(&self, game: &Game) -> Vec<Column> {
        let board = PlanBoard::new(game, self.side);
        let Some(board) = board.filter(|_| game.turn() == self.side) else {
            return Vec::new();
        };
        let cells = board.list(self.rule.moves(&board, &board.start));
        cells.map(|it| it.column).collect()
    }

    /// The plan with the simplest rule that is proven to win from `game` within the `nodes_left`.
    fn starting_at(game: &Game, side: Disc, nodes_left: &mut usize) -> Option<Self> {
        let board = PlanBoard::new(game, side)?;
        let (rule, proof) = Rule::all().find_map(|rule| {
            let mut proof = Proof::default();
            // Later positions have shorter proofs, so some of the budget is always kept for them.
            let limit = (*nodes_left / 4).max(SHORT_PROOF);
            let step = |it: &Playout| proof.record(&board, it, rule.moves(&board, it));
            let mut check = Check::new(&board, limit, 0, step);
            let wins = match game.turn() == side {
                true => check.wins_by_rule(board.start),
                false => check.wins_against_all(board.start),
            };
            *nodes_left = nodes_left.saturating_sub(check.visited());
            wins.then_some((rule, proof))
        })?;
        Some(Self {
            start: game.clone(),
            side,
            rule,
            cells: board.list(proof.own & !proof.opponent).collect(),
            line: board.whole_line(game.grid(), side, proof.deciding_line()?)?,
        })
    }
}

/// What holds over all the games that a winning rule can lead to.
#[derive(Debug, Default)]
struct Proof {
    /// The cells that the winner fills in some game.
    own: Cells,
    /// The cells that the opponent fills in some game.
    opponent: Cells,
    /// Each line that ends some game, and the most moves that the opponent makes before it.
    lines: BTreeMap<Cells, u32>,
}

impl Proof {
    /// The line that ends the longest game, among those in which the opponent never plays if there are any.
    fn deciding_line(&self) -> Option<Cells> {
        let rank = |&(line, moves): &(&Cells, &u32)| {
            (line & self.opponent == 0, *moves, line.count_zeros())
        };
        self.lines.iter().max_by_key(rank).map(|(&line, _)| line)
    }

    /// Notes that the rule allows these `moves` in `position`, and any lines that they complete.
    fn record(&mut self, board: &PlanBoard, position: &Playout, moves: Cells) -> Step {
        self.own |= moves;
        self.opponent |= position.opponent.discs;
        if moves & position.own.threats == 0 {
            return Step::Play(moves);
        }
        let length = position.opponent.discs.count_ones();
        for line in each(moves).flat_map(|cell| board.completed(position, cell)) {
            let longest = self.lines.entry(line).or_default();
            *longest = length.max(*longest);
        }
        Step::Won
    }
}

#[cfg(test)]
mod tests;
