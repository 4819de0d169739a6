//! A beginner's way to choose: one look at the board, with no search, and threats overlooked.

use super::estimate::Board;
use crate::rng::Dice;
use crate::rules::{Column, Direction, Game};

/// What a glance takes in. Each chance is a percentage, and those that apply multiply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    /// The chance of seeing a threat along a diagonal. Rows and columns stand out.
    pub diagonal: usize,
    /// The chance of seeing a threat more than a line's length from the last move.
    pub distant: usize,
    /// The chance of seeing a threat in the cell above the one that it is about to fill.
    pub overhead: usize,
    /// By how many percent it may overrate a column.
    pub whim: usize,
}

impl Sight {
    /// Blocks a threat that it sees, or else picks the safe-looking column that appeals most.
    pub fn choose(self, game: &Game, dice: &mut Dice) -> Option<Column> {
        let board = Board::new(game);
        let judge = |column: Column| {
            let blocks = self.sees_threat(game, &board, column, 0, dice);
            let looks_safe = !self.sees_threat(game, &board, column, 1, dice);
            let (appeal, _) = board.appeal(column.index());
            let fancy = i64::from(appeal) * (100 + dice.below(self.whim + 1)) as i64;
            (blocks, looks_safe, fancy, dice.bits(), column)
        };
        game.legal_moves()
            .map(judge)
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
        dice: &mut Dice,
    ) -> bool {
        let far = |last: &Column| last.index().abs_diff(column.index()) >= game.shape().connect();
        let distant = game.moves().last().is_some_and(far);
        let mut despite = |hidden: bool, chance| !hidden || dice.below(100) < chance;
        let mut lines = board.threat_directions(game.turn().other(), column.index(), above);
        lines.any(|direction| {
            let diagonal = matches!(direction, Direction::Rising | Direction::Falling);
            despite(diagonal, self.diagonal)
                && despite(distant, self.distant)
                && despite(above > 0, self.overhead)
        })
    }
}
