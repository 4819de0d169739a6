//! The one explainer: what decides the game, why that wins, and what a move had to do with it.
//!
//! Each sentence is built from facts that the solver proved or that the grid shows. Where no cause
//! can be shown, it says what best play leads to, and stops.

mod cause;
mod pattern;

use super::threat::{is_threat, name};
use super::timed_solver::TimedSolver;
use super::{Assessment, Line, Plan};
use crate::engine::{Cancel, Score};
use crate::rules::{Cell, Column, Game, Move};
use cause::Evidence;
pub use cause::{Cause, CauseKind};
pub use pattern::{Motif, Pattern};

/// A line of best play up to a win, and what it shows about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The position before the move.
    pub start: Game,
    /// It starts with the move, to show what that allows, or with a best move, to show what was missed.
    pub line: Vec<Column>,
    pub pattern: Pattern,
    /// A rule that wins against every reply, from some position of the line on.
    pub plan: Option<Plan>,
    pub cause: Option<Cause>,
    /// `None` unless the move was an error.
    error: Option<Error>,
}

/// A move that was an error, and a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Error {
    played: Column,
    better: Column,
    /// What the better move is worth.
    better_result: Option<Assessment>,
}

impl Explanation {
    /// Best play after `column`, which gets `score`. `None` for a draw, or if it is not proven in time.
    pub(super) fn of_move(
        solver: &mut TimedSolver,
        game: &Game,
        column: Column,
        score: Score,
    ) -> Option<Self> {
        let next = game.after(column).ok().filter(|_| score != Score::DRAW)?;
        let rest = solver.line(&next, -score)?.into_iter();
        let line = [column].into_iter().chain(rest.filter_map(Move::column));
        Self::of_line(game, line.collect())
    }

    /// What `line` shows, which is known to be best play from `game` up to a win.
    pub(super) fn of_line(game: &Game, line: Vec<Column>) -> Option<Self> {
        let mut end = game.clone();
        line.iter()
            .try_for_each(|&column| end.play(column).map(drop))
            .ok()?;
        let pattern = Pattern::of(&end, line.len())?;
        Some(Self {
            start: game.clone(),
            line,
            pattern,
            plan: None,
            cause: None,
            error: None,
        })
    }

    /// Adds what the error in `column`, which gets `score`, had to do with it.
    ///
    /// The `best` columns are better, and get `better_result`.
    pub(super) fn add_error(
        &mut self,
        solver: &mut TimedSolver,
        column: Column,
        score: Option<Score>,
        best: &[Column],
        better_result: Option<Assessment>,
    ) {
        let mut after = self.start.clone();
        let Ok(played) = after.play(column) else {
            return;
        };
        let evidence = Evidence {
            before: &self.start,
            after,
            played,
            reply_score: score.map(|score| -score),
            line: &self.line,
            needed: self.position(self.line.len()).winning_lines().concat(),
            deciding: &self.pattern.cells,
        };
        self.cause = evidence.cause(solver, best);
        let missed = self.line.first().filter(|&&first| first != column);
        let better = (self.cause.map(|it| it.better)).or(missed.or(best.first()).copied());
        self.error = better.map(|better| Error {
            played: column,
            better,
            better_result,
        });
    }

    /// Looks for a plan, where the loser runs out of safe moves.
    pub(super) fn find_plan(&mut self, cancel: &Cancel) {
        if self.pattern.motif.is_zugzwang() {
            self.plan = Plan::find(&self.start, &self.line, self.pattern.side, cancel);
        }
    }

    /// The better move that it names, if it is about an error.
    pub(super) fn better(&self) -> Option<Column> {
        self.error.map(|error| error.better)
    }

    /// The position after so many `moves` of the line.
    pub fn position(&self, moves: usize) -> Game {
        let mut game = self.start.clone();
        self.line
            .iter()
            .take(moves)
            .for_each(|&column| _ = game.play(column));
        game
    }

    /// Whether the move of the line at `index` blocks the one cell in which the other side could win.
    pub fn is_forced(&self, index: usize) -> bool {
        let game = self.position(index);
        let threatened: Vec<Column> = game
            .winning_cells(game.turn().other())
            .map(|cell| cell.column)
            .collect();
        index + 1 < self.line.len() && threatened == [self.line[index]]
    }

    /// Its line, with all that is said and marked along it.
    pub fn to_line(&self) -> Line {
        Line {
            start: self.start.clone(),
            moves: self.line.iter().copied().map(Move::Drop).collect(),
            side: self.pattern.side,
            shown_at: self.pattern.shown_at,
            cells: self.pattern.cells.clone(),
            cause_cells: self.cause.iter().map(|cause| cause.cell).collect(),
            forced: Vec::from_iter((0..self.line.len()).filter(|&index| self.is_forced(index))),
            text: self.text(),
        }
    }

    /// All of it, in at most 70 words.
    pub fn text(&self) -> String {
        let names_win = self
            .cause
            .is_some_and(|cause| cause.kind == CauseKind::MissedWin);
        let better = self.error.filter(|_| !names_win).and_then(|error| {
            let result = error.better_result?.words(&self.start);
            Some(format!("Better: column {} {result}.", error.better))
        });
        join([
            self.title(),
            Some(self.outcome()),
            self.cause_sentence(),
            better,
        ])
    }

    /// Its text without anything that names the better move.
    pub fn text_without_answer(&self) -> String {
        let (side, is_hidden) = (
            self.pattern.side,
            self.cause.is_some_and(Cause::names_answer),
        );
        let outcome = match (self.pattern.motif, self.line.len()) {
            (Motif::WinInOne, 1) => format!("{side} could complete a line."),
            (Motif::WinInOne, _) => format!("{side} can now complete a line."),
            (_, 3) => format!("{side} could win with two more discs."),
            _ => self.outcome(),
        };
        join([
            self.title(),
            Some(outcome),
            self.cause_sentence().filter(|_| !is_hidden),
        ])
    }

    /// What the winner is playing for, and why that wins. It is for a line that starts with a best move.
    pub(super) fn idea(&self) -> String {
        let (
            Pattern {
                side, motif, cells, ..
            },
            words,
        ) = (&self.pattern, self.pattern.words());
        let stands = *motif != Motif::DoubleThreat
            && cells
                .iter()
                .all(|&cell| is_threat(&self.start, cell, *side));
        let verb = match (stands, *side == self.start.turn()) {
            (true, _) => "has",
            (false, true) => "can play for",
            (false, false) => "is playing for",
        };
        match (motif, self.line.len()) {
            (Motif::WinInOne, 1) => format!("{side} can complete a line now."),
            (Motif::WinInOne, _) => format!(
                "{side} can complete a line next, whatever {} does.",
                side.other()
            ),
            _ => format!("{side} {verb} {words}. {}", self.pattern.why(&self.start)),
        }
    }

    /// The name of an oversight.
    fn title(&self) -> Option<String> {
        let title = match self.cause?.kind {
            CauseKind::MissedWin if self.line.len() == 1 => "Missed win in one.",
            CauseKind::MissedWin => "Missed win in two.",
            CauseKind::MissedBlock => "Missed block.",
            CauseKind::MissedDefence => "Missed defence.",
            _ => return None,
        };
        Some(title.to_owned())
    }

    /// What decides the line, and why that wins.
    fn outcome(&self) -> String {
        let Pattern {
            side,
            motif,
            cells,
            shown_at,
        } = &self.pattern;
        let is_missed = self.error.is_some() && *side == self.start.turn();
        let lead = match (motif, shown_at, is_missed) {
            (Motif::WinInOne, 0, true) => {
                return format!("{side} could complete a line in {}.", name(cells[0]));
            }
            (Motif::WinInOne, ..) => {
                return format!("{side} can complete a line in {}.", name(cells[0]));
            }
            (_, 0, true) => format!("{side} could win with"),
            (_, 0, false) => format!("{side} has"),
            (_, 1, true) => format!("A better move gives {side}"),
            (_, 1, false) => format!("This gives {side}"),
            (_, _, true) => {
                format!("In best play from a better move, by disc {shown_at} {side} has")
            }
            (_, _, false) => format!("In best play, by disc {shown_at} of the line {side} has"),
        };
        format!(
            "{lead} {}. {}",
            self.pattern.words(),
            self.pattern.why(&self.start)
        )
    }

    /// The winning line that passes through the cell of the cause, if one does.
    fn needed_line(&self) -> Vec<Cell> {
        let lines = self.position(self.line.len()).winning_lines();
        let is_needed =
            |line: &Vec<Cell>| self.cause.is_some_and(|cause| line.contains(&cause.cell));
        lines.into_iter().find(is_needed).unwrap_or_default()
    }

    /// What the error had to do with it, if that is known.
    fn cause_sentence(&self) -> Option<String> {
        Some(self.cause?.sentence(
            self.error?.played,
            self.start.turn(),
            self.pattern.side,
            &self.needed_line(),
        ))
    }
}

/// The sentences that there are, as one text.
fn join<const N: usize>(sentences: [Option<String>; N]) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests;
