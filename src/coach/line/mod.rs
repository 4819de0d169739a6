//! A line of best play up to a win: the proof behind a verdict, which is one key away.

mod pattern;

use super::tactics::{Win, defences};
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
        match game.shape().has_pops() {
            true => line.describe_pop_out()?,
            false => line.describe()?,
        }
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
        let threats = game.winning_cells(game.turn().other());
        let is_only = match game.shape().has_pops() {
            true => defences(&game) == Some(vec![played]),
            false => threats.map(|it| Move::Drop(it.column)).eq([played]),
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
        let pattern = Pattern::of(&self.position(self.moves.len()), self.moves.len())?;
        (self.motif, self.shown_at) = (Some(pattern.motif), pattern.shown_at);
        (self.remark.text, self.remark.cells) = (pattern.text(&self.start), pattern.cells);
        Some(())
    }

    /// Marks and words the end of a line of Pop Out: the threats that cannot be met, and the drop or pop that wins.
    fn describe_pop_out(&mut self) -> Option<()> {
        let last = self.moves.len() - 1;
        let win = Win::by(&self.position(last), self.side, self.moves[last])?;
        self.shown_at = if last < 2 { last } else { last - 1 };
        let threats = Win::all(&self.position(self.shown_at), self.side);
        self.remark.text = self.pop_out_text(&threats, win);
        self.remark.cells = threats.iter().flat_map(|it| it.line.cells()).collect();
        Some(())
    }

    /// The words for the `threats` that stand before the loser's last move, and for the `win` itself.
    fn pop_out_text(&self, threats: &[Win], win: Win) -> String {
        let (side, loser, win) = (self.side, self.side.other(), win.in_full());
        let reply = match self.moves[..] {
            [_, .., Move::Drop(column), _] => format!("plays column {column}"),
            [_, .., Move::Pop(column), _] => format!("pops column {column}"),
            _ => return format!("{side} can win {win}."),
        };
        let ways = Vec::from_iter(threats.iter().take(2).map(Win::to_string)).join(" or ");
        let stands = match threats {
            [] => format!("every move of {loser} loses"),
            _ => format!("{side} threatens to win {ways}, and {loser} has no defence"),
        };
        let lead = match self.shown_at {
            1 => "After it,".to_owned(),
            moves => format!("In best play, by move {moves} of the line"),
        };
        format!("{lead} {stands}. If {loser} then {reply}, {side} wins {win}.")
    }
}

#[cfg(test)]
mod tests;
