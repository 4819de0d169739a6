//! The heuristic of the weaker levels: it rates each column with no search, and misses some threats.

use super::estimate::EstimatePosition;
use crate::rules::{Column, Direction, Game};
use crate::util::rng::SeededRng;

/// How likely a threat is to be seen. Each chance is a percentage, and those that apply multiply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heuristic {
    /// The chance of looking at a column at all. One column is always looked at.
    pub attention: usize,
    /// Whether it finds a win in one even in a column that it would not have looked at.
    pub finds_every_win: bool,
    /// The chance of seeing any threat, however plain.
    pub plain: usize,
    /// The chance of seeing a threat along a diagonal. Rows and columns have no such penalty.
    pub diagonal: usize,
    /// The chance of seeing a threat a line's length or more from the last move.
    pub distant: usize,
    /// The chance of seeing a threat in the cell above the one that it is about to fill.
    pub overhead: usize,
    /// By how many percent it may overrate a column.
    pub noise: usize,
}

impl Heuristic {
    /// How `easy` plays.
    pub const EASY: Self = Self {
        attention: 100,
        finds_every_win: true,
        plain: 100,
        diagonal: 70,
        distant: 70,
        overhead: 70,
        noise: 30,
    };
    /// How `beginner` plays.
    pub const BEGINNER: Self = Self {
        attention: 60,
        finds_every_win: true,
        plain: 45,
        diagonal: 50,
        distant: 50,
        overhead: 30,
        noise: 150,
    };

    /// Those of the legal `moves` that it looks at on this turn.
    pub fn noticed<M: Copy + Eq>(self, mut moves: Vec<M>, rng: &mut SeededRng) -> Vec<M> {
        if self.attention < 100 {
            let first = rng.pick(&moves);
            moves.retain(|&it| Some(it) == first || rng.below(100) < self.attention);
        }
        moves
    }

    /// Whether `column` is a line's length or more from the last move.
    pub fn is_distant(game: &Game, column: Column) -> bool {
        let last = game.last_column();
        last.is_some_and(|last| last.index().abs_diff(column.index()) >= game.shape().connect())
    }

    /// Of `columns`, one that blocks a threat that it sees, or else the best-rated that looks safe.
    pub fn choose(self, game: &Game, columns: &[Column], rng: &mut SeededRng) -> Option<Column> {
        let position = EstimatePosition::of(game);
        let (board, opponent) = (&position.board, game.turn().other());
        let rank = |column: Column| {
            let distant = Self::is_distant(game, column);
            let mut sees_threat = |above| {
                let mut lines = board.threat_directions(opponent, column.index(), above);
                lines.any(|direction| self.sees(direction, distant, above > 0, rng))
            };
            let (blocks, looks_safe) = (sees_threat(0), !sees_threat(1));
            let (priority, _) = position.move_priority(column.index());
            let rating = i64::from(priority) * (100 + rng.below(self.noise + 1)) as i64;
            (blocks, looks_safe, rating, rng.bits(), column)
        };
        let best = columns.iter().copied().map(rank).max();
        best.map(|(.., column)| column)
    }

    /// Whether it notices a threat along `line`, which may be `distant` or `overhead`.
    fn sees(self, line: Direction, distant: bool, overhead: bool, rng: &mut SeededRng) -> bool {
        let diagonal = matches!(line, Direction::Rising | Direction::Falling);
        let mut seen = |hidden: bool, chance| !hidden || rng.below(100) < chance;
        seen(self.plain < 100, self.plain)
            && seen(diagonal, self.diagonal)
            && seen(distant, self.distant)
            && seen(overhead, self.overhead)
    }
}
