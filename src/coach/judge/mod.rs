//! The one judge: what is proven of a move, for the review, the progress, the referee and the exercises.
//!
//! It asks only on which side of a score a move lies, which is much quicker than finding the score.

mod game;
mod tally;

use super::tactics::{self, natural_moves};
use super::timed_solver::TimedSolver;
use crate::engine::Score;
use crate::rules::{Game, Move};

pub use game::{GameJudge, Scorecard};
pub use tally::{ErrorKind, Tally};

/// The longest win that an oversight misses or allows.
const OVERSIGHT_DEPTH: usize = 2;
/// The longest win that a tactical error misses or allows.
const TACTICAL_DEPTH: usize = 5;

/// What is proven of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// Whether some move would give away a win or a draw here, so that this one counts for accuracy.
    pub had_choice: bool,
    /// Whether this move does so.
    pub gives_away: bool,
    /// The kind of error that it is, if it is one. An oversight need not give anything away.
    pub error: Option<ErrorKind>,
    /// The particulars of a move that gives the result away.
    pub mistake: Option<Mistake>,
}

impl Judgement {
    /// Counts the move in `tally`.
    pub fn count(&self, tally: &mut Tally) {
        tally.choices += u32::from(self.had_choice);
        tally.kept += u32::from(self.had_choice && !self.gives_away);
        if let Some(kind) = self.error {
            *tally.errors.entry(kind).or_default() += 1;
        }
    }
}

/// A move that is proven to be worse than others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The position before the move.
    pub game: Game,
    pub played: Move,
    /// Every move that is proven not to have its fault, from left to right.
    pub accepted: Vec<Move>,
    /// How many moves of the winner ahead lay the win that was missed or allowed, whichever was nearer.
    pub depth: usize,
    /// Whether what it missed was a win. Otherwise it allowed one.
    pub was_winning: bool,
}

impl Mistake {
    /// `played` as a mistake, if it misses a win at once or needlessly allows one, in a lost position too.
    pub fn at_once(game: &Game, played: Move) -> Option<Self> {
        let mut accepted = tactics::winning_moves(game);
        let was_winning = !accepted.is_empty();
        if !was_winning && !tactics::is_safe(game, played) {
            accepted.extend(game.legal_moves().filter(|&it| tactics::is_safe(game, it)));
        }
        let is_fault = !accepted.is_empty() && !accepted.contains(&played);
        is_fault.then(|| Self {
            game: game.clone(),
            played,
            accepted,
            depth: 1,
            was_winning,
        })
    }
}

/// One move, and the solver's work for it. A private method gives `None` if that runs out.
pub(super) struct Judge<'a, 's> {
    pub solver: &'a mut TimedSolver<'s>,
    /// The position before the move.
    pub game: &'a Game,
    pub played: Move,
    /// The move's own score, if that is known already.
    pub score: Option<Score>,
    /// The position's score, if that is known already.
    pub best_score: Option<Score>,
}

impl<'a, 's> Judge<'a, 's> {
    /// A judge of `played` in `game` that knows no score yet.
    pub const fn new(solver: &'a mut TimedSolver<'s>, game: &'a Game, played: Move) -> Self {
        Self {
            solver,
            game,
            played,
            score: None,
            best_score: None,
        }
    }

    /// All that can be proven of the move.
    pub fn judgement(&mut self) -> Judgement {
        let mut judgement = Judgement {
            error: self.oversight(),
            ..Judgement::default()
        };
        let Some(result) = self.result() else {
            return judgement;
        };
        match self.move_reaches(result) {
            Some(true) => {
                let moves = natural_moves(self.game);
                judgement.had_choice = self.solver.any_falls_short(self.game, &moves, result);
            }
            Some(false) => {
                let depth = self.depth();
                (judgement.had_choice, judgement.gives_away) = (true, true);
                judgement.error = judgement.error.or(depth.map(|depth| match depth {
                    ..=TACTICAL_DEPTH => ErrorKind::Tactical,
                    _ => ErrorKind::Strategic,
                }));
                judgement.mistake = depth.and_then(|depth| self.mistake(result, depth));
            }
            None => {}
        }
        judgement
    }

    /// The win or the defence within two moves that the move is proven to overlook, if there is one.
    pub fn oversight(&mut self) -> Option<ErrorKind> {
        for moves in 1..=OVERSIGHT_DEPTH {
            if self.misses_win(moves)? {
                return Some(ErrorKind::MissedWin);
            }
        }
        let allows = (1..=OVERSIGHT_DEPTH).any(|moves| self.allows_win(moves) == Some(true));
        allows.then_some(ErrorKind::MissedDefence)
    }

    /// The least score that keeps the mover's win or draw; `None` too if there is none to keep.
    fn result(&mut self) -> Option<Score> {
        for result in [Score::WIN, Score::DRAW] {
            if self.position_reaches(result)? {
                return Some(result);
            }
        }
        None
    }

    /// The length of the shortest win that the move misses or allows.
    fn depth(&mut self) -> Option<usize> {
        for moves in 1..=self.game.shape().max_moves() {
            if self.misses_win(moves)? || self.allows_win(moves)? {
                return Some(moves);
            }
        }
        None
    }

    /// Whether the mover could win within so many `moves`, but not by this one.
    fn misses_win(&mut self, moves: usize) -> Option<bool> {
        self.falls_short_of(Score::win_within(self.game, moves))
    }

    /// Whether the move lets the opponent win within so many `moves`, and another does not.
    fn allows_win(&mut self, moves: usize) -> Option<bool> {
        let next = self.game.after(self.played).ok()?;
        self.falls_short_of(Score::win_within(&next, moves).opposing_target())
    }

    /// Whether some move gets `target`, and this one does not.
    fn falls_short_of(&mut self, target: Score) -> Option<bool> {
        Some(!self.move_reaches(target)? && self.position_reaches(target)?)
    }

    /// Whether the move gets at least `target`.
    fn move_reaches(&mut self, target: Score) -> Option<bool> {
        let known = self.score.map(|score| score >= target);
        known.or_else(|| self.solver.move_reaches(self.game, self.played, target))
    }

    /// Whether some move does.
    fn position_reaches(&mut self, target: Score) -> Option<bool> {
        let known = self.best_score.map(|score| score >= target);
        known.or_else(|| self.solver.reaches(self.game, target))
    }

    /// The move as a mistake, with every move that is proven to get `result`.
    fn mistake(&mut self, result: Score, depth: usize) -> Option<Mistake> {
        let mut accepted = self.solver.best(self.game, result)?.moves;
        accepted.sort();
        Some(Mistake {
            game: self.game.clone(),
            played: self.played,
            accepted,
            depth,
            was_winning: result == Score::WIN,
        })
    }
}

#[cfg(test)]
mod tests;
