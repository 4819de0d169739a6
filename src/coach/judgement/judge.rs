//! Judges a person's moves in a game, from the last to the first, so that each search helps the next.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{ErrorKind, Judgement, Mistake};
use crate::coach::tactics::natural_moves;
use crate::coach::timed_solver::TimedSolver;
use crate::engine::{Cancel, Memory, Score, Solver};
use crate::rules::{Column, Disc, Game, Move, Shape};

/// The size of the solver's table, which is held beside the computer's and the coach's.
const TABLE_MIB: usize = 64;
/// The solver's work for a game on any board but the standard one, where all is proven.
const GAME_WORK: u64 = 12_000_000;

/// The share of a game's work that one move may take.
const MOVE_SHARE: u64 = 10;
/// The longest win that an oversight misses or allows.
const OVERSIGHT_DEPTH: usize = 2;
/// The longest win that a tactical error misses or allows.
const TACTICAL_DEPTH: usize = 5;
/// The least score that is a win.
const WIN: Score = Score(1);

/// Judges games on one thread. Keep one for many, so that its solver can reuse its table.
#[derive(Debug)]
pub struct Judge {
    solver: Solver,
    /// The solver's work for a game on any board but the standard one, in nodes of a small board.
    game_work: u64,
}

impl Default for Judge {
    fn default() -> Self {
        Self::with_game_work(GAME_WORK)
    }
}

impl Judge {
    /// A judge that gives a game this much `work` on any board but the standard one.
    pub fn with_game_work(work: u64) -> Self {
        let memory = Memory::from_mib(TABLE_MIB).unwrap_or_default();
        let solver = Solver::new().with_threads(NonZeroUsize::MIN);
        Self {
            solver: solver.with_memory(memory),
            game_work: work,
        }
    }

    /// Judges the moves of `side`, or of both sides, after the first `given`.
    ///
    /// `None` if cancelled, and for a game of Pop Out, which is not judged.
    pub fn judge(
        &mut self,
        game: &Game,
        given: usize,
        side: Option<Disc>,
        cancel: &Cancel,
    ) -> Option<Judgement> {
        let nodes = match game.shape() {
            shape if shape.has_pops() => return None,
            Shape::STANDARD => None,
            shape => {
                // What the table holds of earlier games would change what the work proves.
                *self = Self::with_game_work(self.game_work);
                Some(self.game_work / node_cost(shape))
            }
        };
        let (mut position, mut judgement, mut left) = (game.clone(), Judgement::default(), nodes);
        while position.ply() > given && left != Some(0) {
            let column = position
                .undo()
                .filter(|_| !cancel.is_cancelled())?
                .column()?;
            if side.is_none_or(|side| side == position.turn()) {
                let share = nodes.map(|all| all.div_ceil(MOVE_SHARE)).min(left);
                let solver =
                    TimedSolver::new(&mut self.solver, Duration::MAX, cancel).with_nodes(share);
                let mut judged = JudgedMove {
                    solver,
                    game: &position,
                    column,
                };
                judged.add_to(&mut judgement);
                left = left
                    .zip(share.zip(judged.solver.nodes_left()))
                    .map(|(left, (had, has))| left - (had - has));
            }
        }
        (!cancel.is_cancelled()).then_some(judgement)
    }
}

/// How many times as long a node takes on this board as on a small one, roughly.
fn node_cost(shape: Shape) -> u64 {
    match shape.columns() * (shape.rows() + 1) {
        ..=128 => 1,
        _ => shape.columns() as u64 / 2,
    }
    .max(1)
}

/// One move, and the solver's work for it. Each method gives `None` if that runs out.
struct JudgedMove<'a> {
    solver: TimedSolver<'a>,
    /// The position before the move.
    game: &'a Game,
    column: Column,
}

impl JudgedMove<'_> {
    /// Counts whatever is proven of the move.
    fn add_to(&mut self, judgement: &mut Judgement) {
        let mut kind = self.oversight().flatten();
        let tally = &mut judgement.tally;
        if let Some(Some(result)) = self.result() {
            match self.solver.move_reaches(self.game, self.column, result) {
                Some(true) => {
                    let others = natural_moves(self.game);
                    let had_choice = self.solver.any_falls_short(self.game, &others, result);
                    tally.choices += u32::from(had_choice);
                    tally.kept += u32::from(had_choice);
                }
                Some(false) => {
                    tally.choices += 1;
                    let depth = self.depth();
                    kind = kind.or(depth.map(kind_by_depth));
                    let mistake = depth.and_then(|depth| self.mistake(result, depth));
                    judgement.mistakes.extend(mistake);
                }
                None => {}
            }
        }
        if let Some(kind) = kind {
            *tally.errors.entry(kind).or_default() += 1;
        }
    }

    /// The least score that keeps the mover's win or draw, if there is one to keep.
    fn result(&mut self) -> Option<Option<Score>> {
        for result in [WIN, Score::DRAW] {
            if self.solver.reaches(self.game, result)? {
                return Some(Some(result));
            }
        }
        Some(None)
    }

    /// The win or the defence within two discs that the move overlooks, if there is one.
    fn oversight(&mut self) -> Option<Option<ErrorKind>> {
        for discs in 1..=OVERSIGHT_DEPTH {
            if self.misses_win(discs)? {
                return Some(Some(ErrorKind::MissedWin));
            }
        }
        for discs in 1..=OVERSIGHT_DEPTH {
            if self.allows_win(discs)? {
                return Some(Some(ErrorKind::MissedDefence));
            }
        }
        Some(None)
    }

    /// The length of the shortest win that the move misses or allows.
    fn depth(&mut self) -> Option<usize> {
        for discs in 1..=self.game.shape().cells() {
            if self.misses_win(discs)? || self.allows_win(discs)? {
                return Some(discs);
            }
        }
        None
    }

    /// Whether the mover could win within `discs`, but not by this move.
    fn misses_win(&mut self, discs: usize) -> Option<bool> {
        self.falls_short_of(Score::win_within(self.game, discs))
    }

    /// Whether the move lets the opponent win within `discs`, and another move does not.
    fn allows_win(&mut self, discs: usize) -> Option<bool> {
        let next = self.game.after(self.column).ok()?;
        self.falls_short_of(Score::win_within(&next, discs).opposing_target())
    }

    /// Whether some move gets `score`, and this one does not.
    fn falls_short_of(&mut self, score: Score) -> Option<bool> {
        let gets_it = self.solver.move_reaches(self.game, self.column, score)?;
        Some(!gets_it && self.solver.reaches(self.game, score)?)
    }

    /// The move as a mistake, with every column that gets `result`.
    fn mistake(&mut self, result: Score, depth: usize) -> Option<Mistake> {
        let best = self.solver.best(self.game, result)?.moves;
        let mut accepted = Vec::from_iter(best.into_iter().filter_map(Move::column));
        accepted.sort();
        Some(Mistake {
            game: self.game.clone(),
            played: self.column,
            accepted,
            depth,
            was_winning: result == WIN,
        })
    }
}

/// The kind of a mistake that is no oversight.
const fn kind_by_depth(depth: usize) -> ErrorKind {
    match depth {
        ..=TACTICAL_DEPTH => ErrorKind::Tactical,
        _ => ErrorKind::Strategic,
    }
}
