//! A line of best play as it is shown, under either set of rules.

use crate::rules::{Cell, Disc, Game, Move};

/// Best play up to a win, and what is said and marked along it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The position before the first move.
    pub start: Game,
    pub moves: Vec<Move>,
    /// The winner.
    pub side: Disc,
    /// After this many moves the deciding threats stand.
    pub shown_at: usize,
    /// The cells of those threats.
    pub cells: Vec<Cell>,
    /// The cells that the sentence on the cause speaks of.
    pub cause_cells: Vec<Cell>,
    /// The indexes of the moves that were the only defence against a win at once.
    pub forced: Vec<usize>,
    pub text: String,
}

impl Line {
    /// The position after so many `moves` of it.
    pub fn position(&self, moves: usize) -> Game {
        let mut game = self.start.clone();
        (self.moves.iter().take(moves)).for_each(|&played| _ = game.play(played));
        game
    }

    /// Whether its cells apply after so many `moves`, as no pop comes between there and the threats.
    pub fn is_marked_after(&self, moves: usize) -> bool {
        let between = &self.moves[moves.min(self.shown_at)..moves.max(self.shown_at)];
        between.iter().all(|it| matches!(it, Move::Drop(_)))
    }
}
