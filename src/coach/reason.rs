//! Why a move is good or bad, worked out from the discs on the board.

use crate::rules::{Cell, Column, Direction, Disc, Game};

/// Something true of one move. A *threat* is an empty cell that would complete a side's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It completes a line in this cell.
    WinsNow(Cell),
    /// It fills this cell, where the opponent would have won.
    Blocks(Cell),
    /// It leaves these two threats open to the next disc, and the opponent no win.
    Forks([Cell; 2]),
    /// It gives the mover a threat in this cell and in the one above, as was not so before.
    Stacks(Cell),
    /// Best play ends with the opponent out of safe moves, and playing beneath this threat.
    KeepsThreat(Cell),
    /// It draws, and every other column loses.
    OnlyDraw,
    /// It loses, and no other column loses later.
    HoldsOut,
    /// It is not the column that would open this cell, where the opponent would win.
    Avoids(Cell),
    /// It opens this cell, where the opponent wins.
    Opens(Cell),
    /// It leaves this cell open, where the opponent wins.
    Ignores(Cell),
}

impl Reason {
    /// What playing `column` does at once, for better or worse, if it does anything.
    pub fn tactic(game: &Game, column: Column) -> Option<Self> {
        let (mover, mut next) = (game.turn(), game.clone());
        let cell = next.play(column).ok()?;
        if game.grid().completes_line(cell, mover) {
            return Some(Self::WinsNow(cell));
        }
        if game.grid().completes_line(cell, mover.other()) {
            return Some(Self::Blocks(cell));
        }
        match next.winning_cells(mover.other()).next() {
            Some(win) if win.column == column => Some(Self::Opens(win)),
            Some(win) => Some(Self::Ignores(win)),
            None => fork(&next, mover).or_else(|| stack(game, &next)),
        }
    }

    /// A warning against some column other than `column` that would open a cell to the opponent.
    pub fn trap(game: &Game, column: Column) -> Option<Self> {
        let others = game.legal_moves().filter(|&other| other != column);
        let mut overhead = others.filter_map(|other| above(game, game.grid().landing(other)?));
        let trap = overhead.find(|&cell| game.grid().completes_line(cell, game.turn().other()));
        trap.map(Self::Avoids)
    }

    /// The threat that waits once the first move of `line` is made, and wins at its end.
    pub fn ending(game: &Game, line: &[Column]) -> Option<Self> {
        let [first, middle @ .., forced, last] = line else {
            return None;
        };
        let (mover, mut ahead) = (game.turn(), game.after(*first).ok()?);
        let held = waiting_threats(&ahead, mover);
        for &column in middle {
            ahead.play(column).ok()?;
        }
        let unthreatened = ahead.winning_cells(mover).next().is_none();
        ahead.play(*forced).ok()?;
        let cell = ahead.play(*last).ok()?;
        (unthreatened && held.contains(&cell)).then_some(Self::KeepsThreat(cell))
    }

    /// The cells that it speaks of, given the `game` before the move.
    pub fn cells(self, game: &Game) -> Vec<Cell> {
        let line = |cell, disc| game.grid().lines_through(cell, disc).concat();
        match self {
            Self::WinsNow(cell) => line(cell, game.turn()),
            Self::Blocks(cell) | Self::Avoids(cell) | Self::Opens(cell) | Self::Ignores(cell) => {
                line(cell, game.turn().other())
            }
            Self::Forks(cells) => cells.into(),
            Self::Stacks(cell) => [cell].into_iter().chain(above(game, cell)).collect(),
            Self::KeepsThreat(cell) => vec![cell],
            Self::OnlyDraw | Self::HoldsOut => Vec::new(),
        }
    }
}

/// The threats of `side` that have an empty cell beneath them.
fn waiting_threats(game: &Game, side: Disc) -> Vec<Cell> {
    let mut cells = threats(game, side);
    cells.retain(|&cell| game.grid().landing(cell.column) != Some(cell));
    cells
}

/// Every threat of `side`, column by column from the bottom up.
fn threats(game: &Game, side: Disc) -> Vec<Cell> {
    let grid = game.grid();
    let upwards = |cell| std::iter::successors(Some(cell), |&cell| above(game, cell));
    let empty = game.landings().flat_map(upwards);
    empty
        .filter(|&cell| grid.completes_line(cell, side))
        .collect()
}

/// Two threats of `side` that can each be played now.
fn fork(game: &Game, side: Disc) -> Option<Reason> {
    let mut wins = game.winning_cells(side);
    Some(Reason::Forks([wins.next()?, wins.next()?]))
}

/// A pair of threats, one on the other, that the move from `game` to `next` made.
fn stack(game: &Game, next: &Game) -> Option<Reason> {
    let side = game.turn();
    let was_threat = |&cell: &Cell| game.grid().completes_line(cell, side);
    let is_new =
        |pair: &&[Cell]| above(game, pair[0]) == Some(pair[1]) && !pair.iter().all(was_threat);
    let threats = threats(next, side);
    let pair = threats.windows(2).find(is_new)?;
    Some(Reason::Stacks(pair[0]))
}

/// The cell on top of `cell`, if the board has one.
fn above(game: &Game, cell: Cell) -> Option<Cell> {
    game.shape().step(cell, Direction::Up, 1)
}
