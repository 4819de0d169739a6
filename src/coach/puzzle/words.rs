//! What both front ends say about an attempt. Each report fits two lines of 40 characters.

use super::{Attempt, Phase, Refutation};
use crate::rules::Column;

impl Attempt {
    /// The task, as in `Red to win in 3`.
    pub fn goal(&self) -> String {
        let puzzle = self.puzzle();
        format!("{} to win in {}", puzzle.start().turn(), puzzle.length())
    }

    /// Where the attempt stands, in a sentence or two.
    pub fn report(&self) -> String {
        match self.phase() {
            Phase::Solving => self.task(),
            Phase::Defending => "Correct.".to_owned(),
            Phase::Judging(column) => {
                format!("Column {column} is not the answer. Working out why...")
            }
            Phase::Refuted(column, refutation) => self.fault(column, refutation),
            Phase::Solved if self.first_try() == Some(true) => "Solved without a slip!".to_owned(),
            Phase::Solved => "Solved.".to_owned(),
            Phase::Showing | Phase::Shown => self.solution(),
        }
    }

    /// What the player is to find now, after any defence.
    fn task(&self) -> String {
        let (game, left) = (self.game(), self.discs_left());
        match game.moves().last() {
            Some(reply) if left < self.puzzle().length() => {
                let defender = game.turn().other();
                format!("Correct. {defender} answers in column {reply}. Now win in {left}.")
            }
            _ => format!("Find the one move that wins in {left}."),
        }
    }

    /// Why `column` was wrong, and no more than was proven.
    fn fault(&self, column: Column, refutation: Refutation) -> String {
        let (defender, left) = (self.puzzle().start().turn().other(), self.discs_left());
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
    fn solution(&self) -> String {
        let moves = self.puzzle().solution().iter().enumerate();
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
