//! Proves a rule in words, and notes what holds over all of its games.

use std::collections::BTreeMap;

use super::board::{Cells, PlanBoard, Playout, each};
use super::check::{Check, Step};
use super::rule::Rule;

/// The positions that the searches for one plan share.
const NODES: usize = 300_000;
/// The positions that a search may visit even when those are used up.
const SHORT_PROOF: usize = 200;

/// What holds over all the games that a winning rule can lead to.
#[derive(Debug, Default)]
pub struct Proof {
    /// The cells that the winner fills in some game.
    own: Cells,
    /// The cells that the opponent fills in some game.
    opponent: Cells,
    /// Each line that ends some game, and the most moves that the opponent makes before it.
    lines: BTreeMap<Cells, u32>,
}

impl Proof {
    /// The cells that the winner fills in some game, and the opponent in none.
    pub const fn sure_cells(&self) -> Cells {
        self.own & !self.opponent
    }

    /// The line that ends the longest game, among those made of sure cells if there are any.
    pub fn deciding_line(&self) -> Option<Cells> {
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

/// Tries rules, under one budget of positions.
pub struct RuleProver {
    nodes_left: usize,
}

impl RuleProver {
    /// A prover with its whole budget.
    pub const fn new() -> Self {
        Self { nodes_left: NODES }
    }

    /// Proves that `rule` wins on `board`. `None` if it does not, or if the proof is too long.
    pub fn prove(&mut self, board: &PlanBoard, rule: Rule, own_turn: bool) -> Option<Proof> {
        let mut proof = Proof::default();
        // Later positions have shorter proofs, so some of the budget is always kept for them.
        let limit = (self.nodes_left / 4).max(SHORT_PROOF);
        let step = |position: &Playout| proof.record(board, position, rule.moves(board, position));
        let mut check = Check::new(board, limit, 0, step);
        let wins = match own_turn {
            true => check.wins_by_rule(board.start),
            false => check.wins_against_all(board.start),
        };
        self.nodes_left = self.nodes_left.saturating_sub(check.visited());
        wins.then_some(proof)
    }
}
