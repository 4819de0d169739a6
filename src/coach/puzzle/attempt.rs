//! One go at one puzzle: the state machine behind both front ends.

use super::{Puzzle, PuzzleResult, Refutation, WrongMove};
use crate::engine::Score;
use crate::rules::{Column, Game, MoveError, Outcome};

/// How far an attempt has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player is to move.
    Solving,
    /// The move was right, and [`Attempt::step`] plays the defence.
    Defending,
    /// This move was wrong, and waits for [`Attempt::refute`].
    Judging(Column),
    /// This move was wrong, for this reason.
    Refuted(Column, Refutation),
    Solved,
    /// [`Attempt::step`] plays the solution's next move.
    Showing,
    Shown,
}

/// Why a drop was refused. It does not count against the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("wait for the reply")]
    NotYourTurn,
    #[error("retry first, or go on to the next puzzle")]
    Stopped,
}

/// A puzzle, and what the player has made of it.
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: &'static Puzzle,
    game: Game,
    /// How many moves of the solution are on the board.
    progress: usize,
    phase: Phase,
    /// Whether the first try solved it, once that is settled.
    first_try: Option<bool>,
    /// That result, until it is taken.
    unreported: Option<PuzzleResult>,
}

impl Attempt {
    /// Sets the puzzle out.
    pub fn new(puzzle: &'static Puzzle) -> Self {
        Self {
            puzzle,
            game: puzzle.start().clone(),
            progress: 0,
            phase: Phase::Solving,
            first_try: None,
            unreported: None,
        }
    }

    /// What is being attempted.
    pub const fn puzzle(&self) -> &'static Puzzle {
        self.puzzle
    }

    /// The position on show, with any wrong move and its refutation.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// What the attempt waits for.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The discs that the player has left to win with, counting any wrong one on the board.
    pub const fn discs_left(&self) -> usize {
        self.puzzle.length() - self.progress.div_ceil(2)
    }

    /// Whether the first try solved it; `None` while that try goes on.
    pub(super) const fn first_try(&self) -> Option<bool> {
        self.first_try
    }

    /// The result of the first try, given out once, as soon as it is settled.
    pub(super) const fn take_result(&mut self) -> Option<PuzzleResult> {
        self.unreported.take()
    }

    /// Drops the player's disc. Any disc that completes a line is right.
    pub fn play(&mut self, column: Column) -> Result<(), Refusal> {
        match self.phase {
            Phase::Solving => self.game.play(column)?,
            Phase::Defending => return Err(Refusal::NotYourTurn),
            _ => return Err(Refusal::Stopped),
        };
        if let Some(Outcome::Win(_)) = self.game.outcome() {
            self.phase = Phase::Solved;
            self.settle(true);
        } else if self.next_move() == Some(column) {
            self.progress += 1;
            self.phase = Phase::Defending;
        } else {
            self.phase = Phase::Judging(column);
            self.settle(false);
        }
        Ok(())
    }

    /// Whether [`Self::step`] has a move to play.
    pub const fn has_step(&self) -> bool {
        matches!(self.phase, Phase::Defending | Phase::Showing)
    }

    /// Plays the defence, or the next move of a solution on show.
    pub fn step(&mut self) {
        if let Some(column) = self.next_move().filter(|_| self.has_step())
            && self.game.play(column).is_ok()
        {
            self.progress += 1;
            self.phase = match self.phase {
                Phase::Defending => Phase::Solving,
                _ if self.game.outcome().is_some() => Phase::Shown,
                _ => Phase::Showing,
            };
        }
    }

    /// The wrong move that waits to be judged, if one does.
    pub fn slip(&self) -> Option<WrongMove> {
        matches!(self.phase, Phase::Judging(_)).then(|| WrongMove {
            game: self.game.clone(),
            missed: Score::win_within(self.puzzle.start(), self.puzzle.length()),
        })
    }

    /// Takes the judgement of [`Self::slip`], and plays the reply that it names.
    pub fn refute(&mut self, refutation: Refutation) {
        if let Phase::Judging(column) = self.phase
            && (refutation.reply()).is_none_or(|reply| self.game.play(reply).is_ok())
        {
            self.phase = Phase::Refuted(column, refutation);
        }
    }

    /// Takes back a wrong move, or where there is none, goes back to the start.
    pub fn retry(&mut self) {
        let wrong = matches!(self.phase, Phase::Judging(_) | Phase::Refuted(..));
        self.rewind(if wrong { self.progress } else { 0 }, Phase::Solving);
    }

    /// Gives up, and starts to show the solution from its first move.
    pub fn reveal(&mut self) {
        self.settle(false);
        self.rewind(0, Phase::Showing);
    }

    /// The move with which the solution goes on.
    fn next_move(&self) -> Option<Column> {
        self.puzzle.solution().get(self.progress).copied()
    }

    /// Leaves only `progress` moves of the solution on the board.
    fn rewind(&mut self, progress: usize, phase: Phase) {
        self.game = self
            .game
            .opening(self.puzzle.start().moves().len() + progress);
        (self.progress, self.phase) = (progress, phase);
    }

    /// Ends the first try, unless it has ended already.
    fn settle(&mut self, solved: bool) {
        if self.first_try.is_none() {
            let id = self.puzzle.id();
            self.first_try = Some(solved);
            self.unreported = Some(PuzzleResult { id, solved });
        }
    }
}
