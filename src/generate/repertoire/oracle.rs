//! What the solver says of Red's moves, remembered.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use crate::coach::plan::CellsHash;
use crate::coach::plan::numbered::playout;
use crate::coach::repertoire::{Key, key};
use crate::engine::{Forecast, Limits, Score, Solver};
use crate::rules::{Column, Game};

/// The most answers that are remembered.
const REMEMBERED: usize = 4_000_000;

/// The solver, and whether Red wins each position that it was asked about.
pub struct Oracle {
    solver: Solver,
    known: HashMap<Key, bool, CellsHash>,
}

impl Oracle {
    /// An oracle on one thread.
    pub fn new() -> Self {
        Self {
            solver: Solver::new().with_threads(NonZeroUsize::MIN),
            known: HashMap::default(),
        }
    }

    /// Whether `column` keeps the win of Red, who is to move in `game` and has no win at once.
    pub fn wins(&mut self, game: &Game, column: Column) -> bool {
        let Ok(next) = game.after(column) else {
            return false;
        };
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
        let solve = || {
            self.solver
                .move_reaches(game, column, Score::WIN, &Limits::none())
                .unwrap_or(false)
        };
        let known = self.known.entry(key(&playout(&next)).0);
        *known.or_insert_with(solve)
    }

    /// The columns that keep Red's win in `game`, from the centre out.
    pub fn winning(&mut self, game: &Game) -> Vec<Column> {
        let mut columns = crate::coach::tactics::natural_order(game);
        columns.retain(|&column| self.wins(game, column));
        columns
    }

    /// With how many discs the side to move wins `game`, or else loses it.
    pub fn length(&mut self, game: &Game) -> usize {
        let score = self.solver.solve(game, &Limits::none());
        match score.map(|it| it.forecast(game)) {
            Ok(Forecast::Win(discs) | Forecast::Loss(discs)) => discs,
            _ => game.shape().cells(),
        }
    }
}
