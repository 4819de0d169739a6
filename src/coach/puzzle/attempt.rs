//! One attempt at one puzzle: the state machine and the text for both front ends.

use super::{Goal, Puzzle, PuzzleResult, Refutation, WrongMove};
use crate::coach::{Explanation, Note, Remark};
use crate::engine::Score;
use crate::rules::{Column, Game, MoveError, Outcome, Shape};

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
    puzzle: Puzzle,
    game: Game,
    /// How many moves of the solution are on the board.
    progress: usize,
    phase: Phase,
    /// Why the wrong move fails or the solution wins, once the coach has said.
    remark: Option<Remark>,
    /// Whether the first try solved it, once that try has ended.
    first_try: Option<bool>,
    /// That result, or a later look at the solution, until it is taken.
    unreported: Option<PuzzleResult>,
}

impl Attempt {
    /// Starts at the puzzle's position.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            game: puzzle.start().clone(),
            progress: 0,
            phase: Phase::Solving,
            remark: None,
            first_try: None,
            unreported: None,
        }
    }

    /// What is being attempted.
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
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
    pub fn discs_left(&self) -> usize {
        (self.puzzle.solution().len().div_ceil(2)) - self.progress.div_ceil(2)
    }

    /// Whether the board shows the puzzle solved by the player.
    pub fn is_solved(&self) -> bool {
        self.phase == Phase::Solved
    }

    /// Whether it is solved, or its solution is on show.
    pub const fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Showing | Phase::Shown)
    }

    /// Whether the first try has failed.
    pub fn has_failed(&self) -> bool {
        self.first_try == Some(false)
    }

    /// Whether the result of the first try depends on the verdict on the last move.
    pub const fn awaits_verdict(&self) -> bool {
        matches!(self.phase, Phase::Judging(_)) && self.first_try.is_none()
    }

    /// Whether a disc may be dropped: at the player's turn, or in place of a slower win.
    pub const fn takes_disc(&self) -> bool {
        matches!(
            self.phase,
            Phase::Solving | Phase::Refuted(_, Refutation::Slower(_))
        )
    }

    /// The latest result, given once.
    pub(super) const fn take_result(&mut self) -> Option<PuzzleResult> {
        self.unreported.take()
    }

    /// Drops the player's disc. Any disc that completes a line is right.
    pub fn play(&mut self, column: Column) -> Result<(), Refusal> {
        match self.phase {
            Phase::Solving => {}
            Phase::Defending | Phase::Judging(_) => return Err(Refusal::NotYourTurn),
            _ if self.takes_disc() => self.retry(),
            _ => return Err(Refusal::Stopped),
        }
        self.game.play(column)?;
        let is_one_move = *self.puzzle.goal() != Goal::Win;
        let has_won = matches!(self.game.outcome(), Some(Outcome::Win(_)));
        if has_won || (is_one_move && self.puzzle.accepted().contains(&column)) {
            self.phase = Phase::Solved;
            self.end_first_try(true);
        } else if self.next_move() == Some(column) {
            self.progress += 1;
            self.phase = Phase::Defending;
        } else {
            self.phase = Phase::Judging(column);
            // Where the goal is a win, the move may be a slower one, which is no failure.
            if is_one_move {
                self.end_first_try(false);
            }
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
                _ if self.next_move().is_none() => Phase::Shown,
                _ => Phase::Showing,
            };
        }
    }

    /// The wrong move that waits for its refutation, if one does.
    pub fn wrong_move(&self) -> Option<WrongMove> {
        matches!(self.phase, Phase::Judging(_)).then(|| WrongMove {
            game: self.game.clone(),
            missed: self
                .puzzle
                .length()
                .map(|discs| Score::win_within(self.puzzle.start(), discs)),
        })
    }

    /// Fails the first try if the refutation of [`Self::wrong_move`] proves that the win is gone.
    pub fn count(&mut self, refutation: Refutation) {
        if self.awaits_verdict() && refutation.loses_the_win() {
            self.end_first_try(false);
        }
    }

    /// Counts the refutation of [`Self::wrong_move`], and plays the reply that it names.
    pub fn refute(&mut self, refutation: Refutation) {
        self.count(refutation);
        if let Phase::Judging(column) = self.phase
            && (refutation.reply()).is_none_or(|reply| self.game.play(reply).is_ok())
        {
            self.phase = Phase::Refuted(column, refutation);
        }
    }

    /// The refuted move or a shown one that has no line, with the position before it, until it is explained.
    pub fn unexplained(&self) -> Option<(Game, Column)> {
        let moves = self.puzzle.start().ply() + self.progress;
        match (self.phase, &self.remark) {
            (Phase::Refuted(column, _), None) => Some((self.game.opening(moves), column)),
            (Phase::Shown, None) => Some((self.puzzle.start().clone(), self.puzzle.solution()[0])),
            _ => None,
        }
    }

    /// Takes the coach's note on that move, and keeps back an answer that is not on show.
    pub fn explain(&mut self, note: &Note) {
        self.remark = Some(match self.phase {
            Phase::Shown => Remark::on(note),
            _ => Remark::without_answer(note),
        });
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
        if !*self.first_try.get_or_insert(false) {
            self.unreported = Some(PuzzleResult {
                seen: true,
                ..self.result(false)
            });
        }
        self.rewind(0, Phase::Showing);
        if *self.puzzle.goal() == Goal::Win {
            let explanation = Explanation::of_line(&self.game, self.puzzle.solution().to_vec());
            self.remark = explanation.as_ref().map(Remark::of);
        }
    }

    /// The move with which the solution goes on.
    fn next_move(&self) -> Option<Column> {
        self.puzzle.solution().get(self.progress).copied()
    }

    /// Leaves only `progress` moves of the solution on the board.
    fn rewind(&mut self, progress: usize, phase: Phase) {
        self.game = self.game.opening(self.puzzle.start().ply() + progress);
        (self.progress, self.phase, self.remark) = (progress, phase, None);
    }

    /// Ends the first try, unless it has ended already.
    fn end_first_try(&mut self, solved: bool) {
        if self.first_try.is_none() {
            self.first_try = Some(solved);
            self.unreported = Some(self.result(solved));
        }
    }

    /// A result of this puzzle, with the solution unseen.
    const fn result(&self, solved: bool) -> PuzzleResult {
        PuzzleResult {
            id: self.puzzle.id(),
            solved,
            seen: false,
            mistake_day: None,
        }
    }

    /// The task, as in `Red to win in 3`.
    pub fn goal(&self) -> String {
        let side = self.puzzle.start().turn();
        match (self.puzzle.length(), self.puzzle.goal()) {
            (Some(discs), _) => format!("{side} to win in {discs}"),
            (_, Goal::Defend { .. }) => format!("{side} to defend"),
            _ => format!("{side} to do better"),
        }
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
        match (self.puzzle.goal(), game.moves().last()) {
            (Goal::Defend { .. }, _) => "Find the one move that does not lose.".to_owned(),
            (Goal::Improve { played, is_won, .. }, _) => {
                let result = if *is_won {
                    "leads to a win"
                } else {
                    "does not lose"
                };
                let connect = game.shape().connect();
                let rule =
                    (connect != Shape::STANDARD.connect()).then(|| format!("Connect {connect}. "));
                format!(
                    "{}You played column {played}. Find a move that {result}.",
                    rule.unwrap_or_default()
                )
            }
            (_, Some(reply)) if self.progress > 0 => {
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
            Refutation::Unproven => match self.puzzle.goal() {
                Goal::Win => format!("does not win in {left}"),
                Goal::Defend { .. } => "loses".to_owned(),
                Goal::Improve { .. } => "does not keep the result".to_owned(),
            },
        };
        let is_free = *self.puzzle.goal() == Goal::Win && !refutation.loses_the_win();
        let advice = if is_free {
            " Try again at no cost."
        } else {
            ""
        };
        format!("Column {column} {fault}.{advice}")
    }

    /// The whole solution, with the defender's moves in brackets.
    fn solution_text(&self) -> String {
        if *self.puzzle.goal() != Goal::Win {
            let columns: Vec<String> = self
                .puzzle
                .accepted()
                .iter()
                .map(Column::to_string)
                .collect();
            return format!("Solution: column {}.", columns.join(" or "));
        }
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
