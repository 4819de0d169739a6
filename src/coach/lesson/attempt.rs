//! One exercise being played: each move is judged, and the coach plays the other side.

use super::course::Exercise;
use super::goal::Goal;
use crate::coach::{CoachReply, CoachRequest, Explanation, Note};
use crate::rules::{Column, Game, MoveError};

/// How an attempt stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The learner is to move.
    Asking,
    /// The learner asked for a right move, and the coach is looking for one.
    Consulting,
    /// The learner's disc is on the board, and the coach is judging it.
    Judging,
    /// The move was right, and the coach is looking for the best reply.
    Replying,
    /// The move on the board does not meet the goal.
    Wrong(Box<Note>),
    Solved,
}

/// An exercise, and the game in which it is being tried.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub exercise: &'static Exercise,
    pub game: Game,
    pub phase: Phase,
    /// What the coach said of the learner's last right move.
    pub comment: Option<String>,
    /// A right move, once the learner has asked for one.
    pub answer: Option<Column>,
}

impl Attempt {
    /// At the start of `exercise`.
    pub fn new(exercise: &'static Exercise) -> Self {
        Self {
            exercise,
            game: exercise.start.clone(),
            phase: Phase::Asking,
            comment: None,
            answer: None,
        }
    }

    /// Plays the learner's disc. The caller has seen that it is their turn.
    pub fn play(&mut self, column: Column) -> Result<(), MoveError> {
        let is_accepted = self.is_at_start() && self.exercise.accepted.contains(&column);
        self.game.play(column)?;
        self.answer = None;
        // A line meets every goal, and right moves fill the board only where a draw is the goal.
        let is_last = self.game.outcome().is_some();
        self.phase = match is_last || is_accepted && !self.exercise.goal.is_played_out() {
            true => Phase::Solved,
            false => Phase::Judging,
        };
        Ok(())
    }

    /// Takes back a wrong move; at any other time, starts again.
    pub fn retry(&mut self) {
        match self.phase {
            Phase::Wrong(_) | Phase::Judging => {
                self.game.undo();
                self.phase = Phase::Asking;
            }
            _ => *self = Self::new(self.exercise),
        }
    }

    /// Asks for a right move, in the position where one is due.
    pub fn reveal(&mut self) {
        if matches!(self.phase, Phase::Wrong(_) | Phase::Judging | Phase::Solved) {
            self.retry();
        }
        if self.phase == Phase::Asking {
            self.phase = Phase::Consulting;
        }
    }

    /// What the coach must answer before the attempt can go on.
    pub fn request(&self) -> Option<CoachRequest> {
        match self.phase {
            Phase::Consulting | Phase::Replying => Some(CoachRequest::Hint(self.game.clone())),
            Phase::Judging => {
                let mut before = self.game.clone();
                before
                    .undo()
                    .map(|played| CoachRequest::Judge(before, played))
            }
            _ => None,
        }
    }

    /// Takes the answer to [`Self::request`].
    pub fn receive(&mut self, reply: CoachReply) {
        match (&self.phase, reply) {
            (Phase::Judging, CoachReply::Note(note)) => self.judge(note),
            (Phase::Consulting, CoachReply::Hint(hint)) => {
                (self.answer, self.phase) = (hint.comment.subject.column(), Phase::Asking);
            }
            (Phase::Replying, CoachReply::Hint(hint)) => {
                self.phase = match self.game.play(hint.comment.subject) {
                    Ok(()) if self.game.outcome().is_some() => Phase::Solved,
                    _ => Phase::Asking,
                };
            }
            _ => {}
        }
    }

    /// Whether no move has been made.
    pub fn is_at_start(&self) -> bool {
        self.game == self.exercise.start
    }

    /// How the other side wins after a wrong move, if it does.
    pub fn refutation(&self) -> Option<&Explanation> {
        let Phase::Wrong(note) = &self.phase else {
            return None;
        };
        let is_loss = |it: &&Explanation| it.pattern.side != note.player();
        note.explanation.as_ref().filter(is_loss)
    }

    /// The task in words. A win counts down as its discs are played.
    pub fn task(&self) -> String {
        let (start, moves) = (&self.exercise.start, self.game.ply());
        let played = (moves - start.ply()) / 2;
        match self.exercise.goal {
            Goal::WinIn(discs) if self.phase != Phase::Solved => {
                Goal::WinIn(discs.saturating_sub(played))
            }
            goal => goal,
        }
        .words(start.turn())
    }

    /// Goes on if the move of `note` is proven to meet the goal.
    fn judge(&mut self, note: Box<Note>) {
        let least = self.exercise.goal.least_score(&self.exercise.start);
        if note.scores.is_some_and(|(score, _)| score >= least) {
            (self.comment, self.phase) = (Some(note.played.to_string()), Phase::Replying);
        } else {
            self.phase = Phase::Wrong(note);
        }
    }
}
