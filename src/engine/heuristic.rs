//! The `easy` level's heuristic: it rates each column with no search, and misses some threats.

use super::board::Board;
use super::estimate::Position;
use crate::rules::{Column, Direction, Game};
use crate::util::rng::SeededRng;

/// How likely a threat is to be seen. Each chance is a percentage, and those that apply multiply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heuristic {
    /// The chance of seeing a threat along a diagonal. Rows and columns have no such penalty.
    pub diagonal: usize,
    /// The chance of seeing a threat more than a line's length from the last move.
    pub distant: usize,
    /// The chance of seeing a threat in the cell above the one that it is about to fill.
    pub overhead: usize,
    /// By how many percent it may overrate a column.
    pub noise: usize,
}

impl Heuristic {
    /// Blocks a threat that it sees, or else picks the best-rated column that looks safe.
    pub fn choose(self, game: &Game, rng: &mut SeededRng) -> Option<Column> {
        let position = Position::new(game);
        let board = position.board();
        let rank = |column: Column| {
            let blocks = self.sees_threat(game, board, column, 0, rng);
            let looks_safe = !self.sees_threat(game, board, column, 1, rng);
            let (priority, _) = position.move_priority(column.index());
            let rating = i64::from(priority) * (100 + rng.below(self.noise + 1)) as i64;
            (blocks, looks_safe, rating, rng.bits(), column)
        };
        game.legal_moves()
            .map(rank)
            .max()
            .map(|(.., column)| column)
    }

    /// Whether the opponent has a threat `above` the landing cell of `column`, and it is noticed.
    fn sees_threat(
        self,
        game: &Game,
        board: &Board,
        column: Column,
        above: usize,
        rng: &mut SeededRng,
    ) -> bool {
        let far = |last: &Column| last.index().abs_diff(column.index()) >= game.shape().connect();
        let distant = game.moves().last().is_some_and(far);
        let mut seen = |hidden: bool, chance| !hidden || rng.below(100) < chance;
        let mut lines = board.threat_directions(game.turn().other(), column.index(), above);
        lines.any(|direction| {
            let diagonal = matches!(direction, Direction::Rising | Direction::Falling);
            seen(diagonal, self.diagonal)
                && seen(distant, self.distant)
                && seen(above > 0, self.overhead)
        })
    }
}
