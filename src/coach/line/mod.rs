//! A line of best play up to a win: the proof behind a verdict, which is one key away.

mod pattern;
mod pop_out;

use super::tactics::defences;
use super::timed_solver::TimedSolver;
use super::{Comment, Plan, Remark};
use crate::engine::{Cancel, Score};
use crate::rules::{Disc, Game, Move};
pub use pattern::{Motif, Pattern};

/// Best play up to a win, and what is said and marked along it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The position before the first move.
    pub start: Game,
    pub moves: Vec<Move>,
    /// The winner.
    pub side: Disc,
    /// The kind of threats that decide it. Pop Out has none.
    pub motif: Option<Motif>,
    /// After this many moves those threats stand.
    pub shown_at: usize,
    /// What they are and why they win, with their cells.
    pub remark: Remark,
    /// A rule that wins against every reply, from some position of the line on.
    pub plan: Option<Plan>,
}

impl Line {
    /// The move of `comment` in `game`, and best play after it. `None` unless a win that follows is proven in time.
    pub(super) fn find(solver: &mut TimedSolver, game: &Game, comment: &Comment) -> Option<Self> {
        let score = comment.assessment.score().filter(|&it| it != Score::DRAW)?;
        let rest = solver.line(&game.after(comment.subject).ok()?, -score)?;
        let mut line = Self {
            start: game.clone(),
            side: Disc::after(game.ply() + rest.len()),
            moves: [vec![comment.subject], rest].concat(),
            motif: None,
            shown_at: 0,
            remark: Remark::default(),
            plan: None,
        };
        line.describe()?;
        Some(line)
    }

    /// Looks for a plan, where the loser runs out of safe moves.
    pub(super) fn find_plan(&mut self, cancel: &Cancel) {
        if self.motif.is_some_and(Motif::is_zugzwang) {
            let columns = Vec::from_iter(self.moves.iter().filter_map(|it| it.column()));
            self.plan = Plan::find(&self.start, &columns, self.side, cancel);
        }
    }

    /// The position after so many `moves` of it.
    pub fn position(&self, moves: usize) -> Game {
        let mut game = self.start.clone();
        (self.moves.iter().take(moves)).for_each(|&played| _ = game.play(played));
        game
    }

    /// Whether the move at `index` is the only defence against a win at once, or blocks the only one.
    pub fn is_forced(&self, index: usize) -> bool {
        let (game, played) = (self.position(index), self.moves[index]);
        let is_only = match game.shape().has_pops() {
            true => defences(&game) == Some(vec![played]),
            false => (game
                .winning_cells(game.turn().other())
                .map(|it| Move::Drop(it.column)))
            .eq([played]),
        };
        index + 1 < self.moves.len() && is_only
    }

    /// Whether its cells apply after so many `moves`, as no pop comes between there and the threats.
    pub fn is_marked_after(&self, moves: usize) -> bool {
        let between = &self.moves[moves.min(self.shown_at)..moves.max(self.shown_at)];
        between.iter().all(|it| matches!(it, Move::Drop(_)))
    }

    /// Marks and words the threats that end it.
    fn describe(&mut self) -> Option<()> {
        let end = self.position(self.moves.len());
        if end.shape().has_pops() {
            (self.shown_at, self.remark) = pop_out::describe(&end, &self.moves)?;
            return Some(());
        }
        let pattern = Pattern::of(&end, self.moves.len())?;
        (self.motif, self.shown_at) = (Some(pattern.motif), pattern.shown_at);
        (self.remark.text, self.remark.cells) = (pattern.text(&self.start), pattern.cells);
        Some(())
    }
}

#[cfg(test)]
mod tests;
