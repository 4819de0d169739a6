//! What a move does at once, as the discs on the board show.

use super::pop_out::tactic::Tactic;
use super::threat::{self, above};
use crate::rules::{Cell, Disc, Game, Move};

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
    /// It draws, and every other move loses.
    OnlyDraw,
    /// It loses, and no other move loses later.
    HoldsOut,
    /// It is not the column that would open this cell, where the opponent would win.
    Avoids(Cell),
    /// It opens this cell, where the opponent wins.
    Opens(Cell),
    /// It leaves this cell open, where the opponent wins.
    Ignores(Cell),
    /// What it does under the rules of Pop Out.
    PopOut(Tactic),
}

impl Reason {
    /// What `played` does at once, for better or worse, if it does anything.
    pub fn tactic(game: &Game, played: Move) -> Option<Self> {
        if game.shape().has_pops() {
            return Tactic::of(game, played).map(Self::PopOut);
        }
        let column = played.column()?;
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
            // Threats made in place of a win earn no credit, and may have been there before.
            None if game.winning_cells(mover).next().is_some() => None,
            None => fork(&next, mover).or_else(|| stack(game, &next)),
        }
    }

    /// A warning against some column other than that of `played` that would open a cell to the opponent.
    pub fn trap(game: &Game, played: Move) -> Option<Self> {
        // In Pop Out, the drop beneath such a cell may end the game in a tie.
        (!game.shape().has_pops()).then_some(())?;
        let others = game.landings().filter(|it| Move::Drop(it.column) != played);
        let mut overhead = others.filter_map(|cell| above(game, cell));
        let trap = overhead.find(|&cell| game.grid().completes_line(cell, game.turn().other()));
        trap.map(Self::Avoids)
    }

    /// The cells that it speaks of, given the `game` before the move.
    pub fn cells(self, game: &Game) -> Vec<Cell> {
        let line = |cell, disc| game.grid().lines_through(cell, disc).concat();
        match self {
            Self::WinsNow(cell) => line(cell, game.turn()),
            Self::Blocks(cell) | Self::Avoids(cell) | Self::Opens(cell) | Self::Ignores(cell) => {
                line(cell, game.turn().other())
            }
            Self::PopOut(tactic) => tactic.cells(),
            Self::Forks(cells) => cells.into(),
            Self::Stacks(cell) => [cell].into_iter().chain(above(game, cell)).collect(),
            Self::OnlyDraw | Self::HoldsOut => Vec::new(),
        }
    }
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
    let threats = threat::cells(next, side);
    let pair = threats.windows(2).find(is_new)?;
    Some(Reason::Stacks(pair[0]))
}
