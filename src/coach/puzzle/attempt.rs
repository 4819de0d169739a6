//! One attempt at one puzzle: the state machine and the text for both front ends.

use super::{Puzzle, PuzzleResult, Refutation, WrongMove};
use crate::coach::{Explanation, Note, Remark};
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

/// A puzzle, and the player's moves in it.
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: &'static Puzzle,
    game: Game,
    /// How many moves of the solution are on the board.
    progress: usize,
    phase: Phase,
    /// Why the wrong move fails or the solution wins, once the coach has said.
    remark: Option<Remark>,
    /// Whether the first try solved it, once that try has ended.
    first_try: Option<bool>,
    /// That result, until it is taken.
    unreported: Option<PuzzleResult>,
}

impl Attempt {
    /// Starts at the puzzle's position.
    pub fn new(puzzle: &'static Puzzle) -> Self {
        Self {
            puzzle,
            game: puzzle.start().clone(),
            progress: 0,
            phase: Phase::Solving,
            remark: None,
            first_try: None,
            unreported: None,
        }
    }

    /// What is being attempted.
    pub const fn puzzle(&self) -> &'static Puzzle {
        self.puzzle
    }

    /// The position to show, with any wrong move and its refutation.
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

    /// The result of the first try, given once, as soon as that try has ended.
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
            self.end_first_try(true);
        } else if self.next_move() == Some(column) {
            self.progress += 1;
            self.phase = Phase::Defending;
        } else {
            self.phase = Phase::Judging(column);
            self.end_first_try(false);
        }
        Ok(())
    }

    /// Whether [`Self::step`] has a move to play.
    pub const fn has_step(&self) -> bool {
        matches!(self.phase, Phase::Defending | Phase::Showing)
    }

    /// Plays the defence, or the next move of a solution that is being shown.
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

    /// The wrong move that waits for its refutation, if one does.
    pub fn slip(&self) -> Option<WrongMove> {
        matches!(self.phase, Phase::Judging(_)).then(|| WrongMove {
            game: self.game.clone(),
            missed: Score::win_within(self.puzzle.start(), self.puzzle.length()),
        })
    }

    /// Takes the refutation of [`Self::slip`], and plays the reply that it names.
    pub fn refute(&mut self, refutation: Refutation) {
        if let Phase::Judging(column) = self.phase
            && (refutation.reply()).is_none_or(|reply| self.game.play(reply).is_ok())
        {
            self.phase = Phase::Refuted(column, refutation);
        }
    }

    /// The refuted move, with the position before it, until it is explained.
    pub fn unexplained(&self) -> Option<(Game, Column)> {
        let moves = self.puzzle.start().moves().len() + self.progress;
        match (self.phase, &self.remark) {
            (Phase::Refuted(column, _), None) => Some((self.game.opening(moves), column)),
            _ => None,
        }
    }

    /// Takes the coach's note on that move, and keeps the answer back.
    pub fn explain(&mut self, note: &Note) {
        self.remark = Some(Remark::without_answer(note));
    }

    /// Why the wrong move fails or the solution wins, once that is known.
    pub const fn remark(&self) -> Option<&Remark> {
        self.remark.as_ref()
    }

    /// Takes back a wrong move, or where there is none, goes back to the start.
    pub fn retry(&mut self) {
        let wrong = matches!(self.phase, Phase::Judging(_) | Phase::Refuted(..));
        self.rewind(if wrong { self.progress } else { 0 }, Phase::Solving);
    }

    /// Gives up, and starts to show the solution from its first move.
    pub fn reveal(&mut self) {
        self.end_first_try(false);
        self.rewind(0, Phase::Showing);
        let explanation = Explanation::of_line(&self.game, self.puzzle.solution().to_vec());
        self.remark = explanation.as_ref().map(Remark::of);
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
        (self.progress, self.phase, self.remark) = (progress, phase, None);
    }

    /// Ends the first try, unless it has ended already.
    fn end_first_try(&mut self, solved: bool) {
        if self.first_try.is_none() {
            let id = self.puzzle.id();
            self.first_try = Some(solved);
            self.unreported = Some(PuzzleResult { id, solved });
        }
    }

    /// The task, as in `Red to win in 3`.
    pub fn goal(&self) -> String {
        let puzzle = self.puzzle;
        format!("{} to win in {}", puzzle.start().turn(), puzzle.length())
    }

    /// The attempt's state in words, for both front ends. It fits two lines of 40 characters.
    pub fn report(&self) -> String {
        match self.phase {
            Phase::Solving => self.task_text(),
            Phase::Defending => "Correct.".to_owned(),
            Phase::Judging(column) => {
                format!("Column {column} is not the answer. Working out why...")
            }
            Phase::Refuted(column, refutation) => self.refutation_text(column, refutation),
            Phase::Solved if self.first_try == Some(true) => "Solved without a slip!".to_owned(),
            Phase::Solved => "Solved.".to_owned(),
            Phase::Showing | Phase::Shown => self.solution_text(),
        }
    }

    /// What the player is to find now, after any defence.
    fn task_text(&self) -> String {
        let (game, left) = (self.game(), self.discs_left());
        match game.moves().last() {
            Some(reply) if left < self.puzzle.length() => {
                let defender = game.turn().other();
                format!("Correct. {defender} answers in column {reply}. Now win in {left}.")
            }
            _ => format!("Find the one move that wins in {left}."),
        }
    }

    /// Why `column` was wrong, and no more than was proven.
    fn refutation_text(&self, column: Column, refutation: Refutation) -> String {
        let (defender, left) = (self.puzzle.start().turn().other(), self.discs_left());
        let lets = |reply, end: &str| format!("lets {defender} play column {reply} and {end}");
        let fault = match refutation {
            Refutation::Slower(Some(discs)) => {
                format!("wins, but more slowly: in {discs}, not {left}")
            }
            Refutation::Slower(None) => "wins, but more slowly".to_owned(),
            Refutation::Loses(reply, Some(1)) => lets(reply, "win at once"),
            Refutation::Loses(reply, Some(discs)) => lets(reply, &format!("win in {discs}")),
            Refutation::Loses(reply, None) => lets(reply, "force a win"),
            Refutation::Draws(reply) => lets(reply, "hold a draw"),
            Refutation::Holds(reply) => lets(reply, "hold at least a draw"),
            Refutation::Escapes(reply) => lets(reply, &format!("stop the win in {left}")),
            Refutation::Unproven => format!("does not win in {left}"),
        };
        format!("Column {column} {fault}.")
    }

    /// The whole solution, with the defender's moves in brackets.
    fn solution_text(&self) -> String {
        let moves = self.puzzle.solution().iter().enumerate();
        let moves = moves.map(|(index, column)| match index % 2 {
            0 => format!(" {column}"),
            _ => format!(" ({column})"),
        });
        format!(
            "Solution, replies in brackets:{}",
            moves.collect::<String>()
        )
    }
}
