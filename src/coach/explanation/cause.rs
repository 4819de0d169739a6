//! What an error had to do with the result: what it gave away, or what a best move takes or makes.

use crate::coach::threat::{self, above, is_threat, name, parity};
use crate::coach::timed_solver::TimedSolver;
use crate::engine::Score;
use crate::rules::{Cell, Column, Disc, Game};

/// A checked fact about an error. *The line* is the one that wins at the end of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CauseKind {
    /// A best move wins within two discs.
    MissedWin,
    /// The opponent could win in the cell already.
    MissedBlock,
    /// The move is straight beneath the cell, where the opponent then wins.
    BeneathTheirThreat,
    /// The opponent's next disc, in the cell, wins within two. After a best move none does.
    MissedDefence,
    /// The move is straight beneath the mover's own threat, which can then be blocked.
    WastedThreat,
    /// The move forces a block in the cell, which the line needs.
    ForcedBlock,
    /// The move opens the cell above it, which the line needs.
    OpenedCell,
    /// The best reply makes the deciding threat, in the cell. After a best move no reply makes it.
    AllowedThreat,
    /// A best move makes a threat in the cell, beneath one of the opponent's.
    MissedUndercut,
    /// A best move makes a threat in the cell, which is not useless, and the move does not.
    MissedThreat,
    /// A best move takes the cell, which the line needs.
    NeededCell,
    /// The move opens the cell above it, and no other reply would punish it.
    OpenedReply,
    /// The move leaves the centre cell, where a best move and a best reply both land.
    GaveCentre,
    /// The same, in another column.
    LeftCell,
}

/// The part that an error played, at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: CauseKind,
    pub cell: Cell,
    /// The best move that the error is compared with.
    pub better: Column,
}

/// An error, and the best play that shows it.
pub struct Evidence<'a> {
    pub before: &'a Game,
    pub after: Game,
    /// Where the error landed.
    pub played: Cell,
    /// The opponent's score after it, if that is proven.
    pub reply_score: Option<Score>,
    /// Best play from the error or from a best move, up to a win.
    pub line: &'a [Column],
    /// The cells of the line that wins.
    pub needed: Vec<Cell>,
    /// The threats that decide it.
    pub deciding: &'a [Cell],
}

impl Evidence<'_> {
    /// The plainest cause that can be shown, given the `best` columns.
    pub fn cause(&self, solver: &mut TimedSolver, best: &[Column]) -> Option<Cause> {
        let columns = if self.is_punished() {
            best
        } else {
            &self.line[..1]
        };
        let landing = |&column: &Column| self.before.grid().landing(column);
        let compared: Vec<Cell> = columns.iter().filter_map(landing).collect();
        let first = *compared.first()?;
        let against = |best: Cell| {
            let better = best.column;
            move |(kind, cell)| Cause { kind, cell, better }
        };
        let any = |find: &mut dyn FnMut(Cell) -> Option<(CauseKind, Cell)>| {
            compared.iter().find_map(|&it| find(it).map(against(it)))
        };
        (self.oversight(first).or_else(|| self.gave_away()))
            .map(against(first))
            .or_else(|| any(&mut |it| self.allowed_threat(it).or_else(|| self.missed_threat(it))))
            .or_else(|| any(&mut |it| self.needed_cell(it)))
            .or_else(|| any(&mut |it| self.left_cell(solver, it)))
            .or_else(|| self.opened_reply(solver).map(against(first)))
    }

    /// Whether the line starts with the error, and so is the opponent's win.
    fn is_punished(&self) -> bool {
        self.line[0] == self.played.column
    }

    /// Where the opponent's best reply lands, in a line that starts with the error.
    fn reply(&self) -> Option<Cell> {
        self.after
            .grid()
            .landing(*self.line.get(1).filter(|_| self.is_punished())?)
    }

    /// A win or a defence within two discs.
    fn oversight(&self, best: Cell) -> Option<(CauseKind, Cell)> {
        Some(match (self.line.len(), self.reply()) {
            (1 | 3, _) => (CauseKind::MissedWin, best),
            (2, Some(win)) if win.column == self.played.column => {
                (CauseKind::BeneathTheirThreat, win)
            }
            (2, Some(win)) => (CauseKind::MissedBlock, win),
            (4, Some(reply)) => (CauseKind::MissedDefence, reply),
            _ => return None,
        })
    }

    /// A cell that the error itself lets the opponent have.
    fn gave_away(&self) -> Option<(CauseKind, Cell)> {
        let (mover, top) = (self.before.turn(), above(self.before, self.played));
        let wasted = top.filter(|&cell| is_threat(self.before, cell, mover));
        let is_forced = |cell: &Cell| {
            is_threat(&self.after, *cell, mover) && !is_threat(self.before, *cell, mover)
        };
        let forced = self
            .reply()
            .filter(|cell| is_forced(cell) && self.needed.contains(cell));
        let opened = top.filter(|cell| self.needed.contains(cell));
        (wasted.map(|cell| (CauseKind::WastedThreat, cell)))
            .or(forced.map(|cell| (CauseKind::ForcedBlock, cell)))
            .or(opened.map(|cell| (CauseKind::OpenedCell, cell)))
    }

    /// A deciding threat that the best reply makes, and that no reply to `best` makes.
    fn allowed_threat(&self, best: Cell) -> Option<(CauseKind, Cell)> {
        let (opponent, replied) = (
            self.after.turn(),
            self.after.after(self.reply()?.column).ok()?,
        );
        let instead = self.before.after(best.column).ok()?;
        let makes = |cell, reply| {
            instead
                .after(reply)
                .is_ok_and(|game| is_threat(&game, cell, opponent))
        };
        let is_allowed = |&&cell: &&Cell| {
            is_threat(&replied, cell, opponent)
                && !is_threat(&self.after, cell, opponent)
                && !instead.open_columns().any(|reply| makes(cell, reply))
        };
        Some((
            CauseKind::AllowedThreat,
            *self.deciding.iter().find(is_allowed)?,
        ))
    }

    /// A threat that `best` makes, which decides the line or lies beneath one that does.
    fn missed_threat(&self, best: Cell) -> Option<(CauseKind, Cell)> {
        let (mover, instead) = (self.before.turn(), self.before.after(best.column).ok()?);
        let mut made = threat::cells(&instead, mover);
        made.retain(|&cell| {
            !is_threat(&self.after, cell, mover) && !threat::is_useless(&instead, cell, mover)
        });
        made.retain(|&cell| {
            !is_threat(self.before, cell, mover)
                && instead.grid().landing(cell.column) != Some(cell)
        });
        let covers = |cell: &Cell, theirs: &Cell| {
            theirs.column == cell.column
                && theirs.row > cell.row
                && is_threat(&instead, *theirs, mover.other())
        };
        let undercut = made
            .iter()
            .find(|cell| self.deciding.iter().any(|theirs| covers(cell, theirs)));
        let useful = made
            .iter()
            .find(|cell| self.is_punished() || self.deciding.contains(cell));
        (undercut.map(|&cell| (CauseKind::MissedUndercut, cell)))
            .or(useful.map(|&cell| (CauseKind::MissedThreat, cell)))
    }

    /// The cell of `best`, if the winning line needs it.
    fn needed_cell(&self, best: Cell) -> Option<(CauseKind, Cell)> {
        (self.needed.contains(&best)).then_some((CauseKind::NeededCell, best))
    }

    /// The cell of `best`, if it is also the opponent's best reply to the error.
    fn left_cell(&self, solver: &mut TimedSolver, best: Cell) -> Option<(CauseKind, Cell)> {
        let is_centre = 2 * best.column.index() + 1 == self.before.shape().columns();
        let kind = if is_centre {
            CauseKind::GaveCentre
        } else {
            CauseKind::LeftCell
        };
        solver
            .move_reaches(&self.after, best.column, self.reply_score?)?
            .then_some((kind, best))
    }

    /// The cell above the error, if only a reply there keeps the opponent's win or draw.
    fn opened_reply(&self, solver: &mut TimedSolver) -> Option<(CauseKind, Cell)> {
        let (top, result) = (
            above(self.before, self.played)?,
            self.reply_score?.least_with_result(),
        );
        let mut others = self
            .after
            .open_columns()
            .filter(|&column| column != top.column);
        let alone =
            others.all(|column| solver.move_reaches(&self.after, column, result) == Some(false));
        alone.then_some((CauseKind::OpenedReply, top))
    }
}

impl Cause {
    /// Whether its sentence tells where the better move is.
    pub const fn names_answer(self) -> bool {
        use CauseKind::{
            AllowedThreat, BeneathTheirThreat, ForcedBlock, OpenedCell, OpenedReply, WastedThreat,
        };
        !matches!(
            self.kind,
            BeneathTheirThreat
                | WastedThreat
                | ForcedBlock
                | OpenedCell
                | AllowedThreat
                | OpenedReply
        )
    }

    /// What the move of `mover` in `column` had to do with the win of `winner`, by the `line` through the cell.
    pub fn sentence(self, column: Column, mover: Disc, winner: Disc, line: &[Cell]) -> String {
        let (Self { cell, better, .. }, other) = (self, mover.other());
        let (place, needs) = (
            name(cell),
            format!("part of {winner}'s winning {}", direction(line)),
        );
        let result = if winner == other { "wins" } else { "draws" };
        let fault = match self.kind {
            CauseKind::MissedWin => format!("misses that: column {better} wins"),
            CauseKind::MissedBlock => "does not block it".to_owned(),
            CauseKind::BeneathTheirThreat => "puts a disc straight beneath that cell".to_owned(),
            CauseKind::MissedDefence => {
                format!("lets {other} set that up in column {}", cell.column)
            }
            CauseKind::WastedThreat => {
                format!("wastes {mover}'s own threat just above it, which {other} can now block")
            }
            CauseKind::ForcedBlock => format!("forces {other} to block in {place}, {needs}"),
            CauseKind::OpenedCell => format!("lets {other} take the cell above it, {needs}"),
            CauseKind::AllowedThreat => format!(
                "lets {other} make the threat in row {} at once",
                cell.row + 1
            ),
            CauseKind::MissedUndercut => {
                format!("misses a threat beneath {other}'s, in row {}", cell.row + 1)
            }
            CauseKind::MissedThreat if winner == mover => {
                format!("does not make the threat in row {}", cell.row + 1)
            }
            CauseKind::MissedThreat => {
                format!("misses an {} threat for {mover} in {place}", parity(cell))
            }
            CauseKind::NeededCell => format!("does not take {place}, {needs}"),
            CauseKind::OpenedReply => {
                format!("opens the cell above it, and {other} {result} only by playing there")
            }
            CauseKind::GaveCentre => format!("gives {other} the centre, at row {}", cell.row + 1),
            CauseKind::LeftCell => {
                format!("leaves {place} to {other}, who {result} by playing there")
            }
        };
        format!("Column {column} {fault}.")
    }
}

/// How a winning `line` runs.
fn direction(line: &[Cell]) -> String {
    match line {
        [first, second, ..] if first.row == second.row => format!("line in row {}", first.row + 1),
        [first, second, ..] if first.column != second.column => "diagonal".to_owned(),
        _ => "column".to_owned(),
    }
}
