//! `Look`: a game in which moves are tried and taken back, with a bound on the work.

use crate::coach::threat::above;
use crate::rules::{Cell, Disc, Game, Move};

/// The cells that may be looked at for one question. It is far more than 7×6 needs, and takes about 0.1 s.
const WORK: usize = 3_000_000;

/// A position, and the work that is left. Once that runs out, no answer counts.
pub struct Look {
    pub game: Game,
    work: usize,
}

impl Look {
    /// Looks at `game`.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            work: WORK,
        }
    }

    /// Whether the work has run out.
    pub const fn is_spent(&self) -> bool {
        self.work == 0
    }

    /// Counts so many `cells` as looked at; `None` if the work has run out.
    pub fn spend(&mut self, cells: usize) -> Option<()> {
        self.work = self.work.saturating_sub(cells);
        (self.work > 0).then_some(())
    }

    /// What `look` finds after `played`; `None` if that is illegal, or the work has run out.
    pub fn after<T>(&mut self, played: Move, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.spend(self.game.shape().columns())?;
        self.game.play(played).ok()?;
        let found = look(self);
        self.game.undo();
        Some(found)
    }

    /// What `look` finds after a drop into `cell`.
    pub fn after_drop<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.after(Move::Drop(cell.column), look)
    }

    /// The side that is not to move.
    pub fn waiting(&self) -> Disc {
        self.game.turn().other()
    }

    /// The cells in which the side to move can drop a disc without losing to the next drop.
    pub fn safe_cells(&self) -> Vec<Cell> {
        let (game, opponent) = (&self.game, self.waiting());
        let mut cells = Vec::from_iter(game.winning_cells(opponent));
        match cells.len() {
            0 => cells.extend(game.landings()),
            1 => {}
            _ => cells.clear(),
        }
        let loses = |cell: Cell| game.grid().completes_line(cell, opponent);
        cells.retain(|&cell| !above(game, cell).is_some_and(loses));
        cells
    }
}
