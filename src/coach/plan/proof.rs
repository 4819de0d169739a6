//! Plays a rule against every reply, with every choice that the rule leaves open.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use super::board::{Cells, PlanBoard, Playout, each};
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
        let mut search = RuleCheck {
            board,
            rule,
            seen: HashSet::default(),
            // Later positions have shorter proofs, so some of the budget is always kept for them.
            limit: (self.nodes_left / 4).max(SHORT_PROOF),
            proof: Proof::default(),
        };
        let wins = if own_turn {
            search.wins_by_rule(board.start)
        } else {
            search.wins_against_all(board.start)
        };
        self.nodes_left = self.nodes_left.saturating_sub(search.seen.len());
        wins.then_some(search.proof)
    }
}

/// The search for one rule. It ends at the first game that is not won.
struct RuleCheck<'a> {
    board: &'a PlanBoard,
    rule: Rule,
    /// Both sides' discs in each position visited with the opponent to move.
    seen: HashSet<(Cells, Cells), BuildHasherDefault<CellsHasher>>,
    limit: usize,
    proof: Proof,
}

impl RuleCheck<'_> {
    /// Whether the rule allows a move in `position`, and every move that it allows wins.
    fn wins_by_rule(&mut self, position: Playout) -> bool {
        let moves = self.rule.moves(self.board, &position);
        self.proof.own |= moves;
        if moves & position.own.threats != 0 {
            self.record_wins(&position, moves);
            return true;
        }
        moves != 0
            && each(moves).all(|cell| self.wins_against_all(self.board.after_own(position, cell)))
    }

    /// Whether the rule wins after every move of the opponent in `position`.
    fn wins_against_all(&mut self, position: Playout) -> bool {
        let moves = position.playable;
        if moves == 0 || moves & position.opponent.threats != 0 || self.seen.len() >= self.limit {
            return false;
        }
        self.proof.opponent |= moves;
        !self
            .seen
            .insert((position.own.discs, position.opponent.discs))
            || each(moves).all(|cell| self.wins_by_rule(self.board.after_opponent(position, cell)))
    }

    /// Notes the lines that the winning `moves` complete.
    fn record_wins(&mut self, position: &Playout, moves: Cells) {
        let length = position.opponent.discs.count_ones();
        for line in each(moves).flat_map(|cell| self.board.completed(position, cell)) {
            let longest = self.proof.lines.entry(line).or_default();
            *longest = length.max(*longest);
        }
    }
}

/// Hashes by multiplication, since the standard hasher would take most of the search's time.
#[derive(Default)]
struct CellsHasher(u64);

impl Hasher for CellsHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
