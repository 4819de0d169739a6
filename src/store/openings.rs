//! How the player's finished games went after each move of the opening.

use std::collections::HashMap;

use super::record::GameRecord;
use crate::coach::OPENING_DISCS;
use crate::rules::{Column, Disc, Game};
use crate::session::Results;

/// A position, whatever the order of its moves: each disc's column and whether it is Yellow's, from the bottom.
type Discs = Vec<(Column, bool)>;

/// The results on one board, by position and the column that was played there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpeningResults(HashMap<(Discs, Column), Results>);

impl OpeningResults {
    /// Counts a finished game. The moves of a given starting position are left out.
    pub fn count(&mut self, record: &GameRecord) {
        let moves = drops(&record.game).unwrap_or_default();
        // Between two people here, the results are Red's.
        let side = record.side().unwrap_or(Disc::Red);
        for ply in record.given..moves.len().min(OPENING_DISCS) {
            let results = self.0.entry((position(&moves[..ply]), moves[ply]));
            results.or_default().count(record.outcome(), side);
        }
    }

    /// The results of the games in which `column` was played in the position of `game`, if there are any.
    pub fn after(&self, game: &Game, column: Column) -> Option<Results> {
        let moves = drops(game).filter(|moves| moves.len() < OPENING_DISCS)?;
        self.0.get(&(position(&moves), column)).copied()
    }
}

/// The columns played. Games of Pop Out have no table of openings.
fn drops(game: &Game) -> Option<Vec<Column>> {
    game.shape().has_parity().then(|| game.columns().collect())
}

/// The position that `moves` lead to.
fn position(moves: &[Column]) -> Discs {
    let sides = [false, true].into_iter().cycle();
    let mut discs = Vec::from_iter(moves.iter().copied().zip(sides));
    discs.sort_by_key(|&(column, _)| column);
    discs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::store::record::tests::played;
    use crate::testing::{column, game};

    #[test]
    fn games_count_for_the_player_in_any_order_of_moves() {
        let mut openings = OpeningResults::default();
        for (moves, result, given) in [("12321212", 'l', 0), ("32125252", 'w', 4)] {
            let game = game(moves);
            openings.count(&GameRecord {
                game,
                given,
                ..played(Level::Easy, result)
            });
        }
        let after = |moves, next| {
            openings
                .after(&game(moves), column(next))
                .map(|it| it.to_string())
        };
        assert_eq!(after("321", 2).unwrap(), "1 won, 0 tied, 0 lost");
        assert_eq!(after("1232", 5).unwrap(), "0 won, 0 tied, 1 lost");
        assert_eq!((after("-", 3), after("213", 2)), (None, None));
    }
}
