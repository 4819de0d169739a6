//! The requests that the coach takes, and its replies.

use super::evaluation::{BestLine, Evaluation, Replies};
use super::tactics::cell_of;
use super::{Drill, Hint, Note, Question, Remark};
use crate::engine::Score;
use crate::rules::{Disc, Game, Move};

/// A request to the coach. It owns its game, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachRequest {
    /// A position, and the least score that the hint's moves must get, where keeping the result is not enough.
    Hint(Game, Option<Score>),
    /// A position that this question decides, from this seed.
    Drill(Question, u64),
    Evaluation(Game),
    /// A game, the side that resigned or ran out of time if one did, and how many moves were given.
    Review(Game, Option<Disc>, usize),
    /// The verdict on one move in a position, with its explanation.
    Judge(Game, Move),
    /// Both sides' best moves from a position that has this evaluation.
    BestLine(Game, Evaluation),
    /// How many replies to each of its columns are right.
    Replies(Game, Evaluation),
    /// Its evaluation after one more round of search, longer than the last.
    Deepen(Game, Evaluation),
}

/// An answer, or one part of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachReply {
    Hint(Box<Hint>),
    Drill(Drill),
    /// All that is known so far, in place of any earlier evaluation.
    Evaluation(Evaluation),
    BestLine(BestLine),
    Replies(Vec<Replies>),
    /// One judged move. A review sends each verdict, last move first, and later each note again in full.
    Note(Box<Note>),
    /// The end of a review.
    Reviewed,
}

/// A hint that is given a step at a time: first the idea, and then the move with its worth.
#[derive(Clone, Debug, Default)]
pub struct HintSteps {
    /// How many steps have been asked for.
    asked: u8,
    /// The hint, once it has come.
    pub hint: Option<Box<Hint>>,
}

impl HintSteps {
    /// Asks for the next step.
    pub const fn ask(&mut self) {
        self.asked = self.asked.saturating_add(1);
    }

    /// Asks for the move at once.
    pub const fn ask_for_move(&mut self) {
        self.asked = 2;
    }

    /// Whether any step has been asked for.
    pub const fn is_asked(&self) -> bool {
        self.asked > 0
    }

    /// Whether the move has been asked for.
    pub const fn is_at_move(&self) -> bool {
        self.asked > 1
    }

    /// The request for the hint in `game`, with any `least` score, while it is wanted and has not come.
    pub fn request(&self, game: &Game, least: Option<Score>) -> Option<CoachRequest> {
        (self.is_asked() && self.hint.is_none()).then(|| CoachRequest::Hint(game.clone(), least))
    }

    /// Takes `reply`, if it is the hint.
    pub fn receive(&mut self, reply: CoachReply) {
        if let CoachReply::Hint(hint) = reply {
            self.hint = Some(hint);
        }
    }

    /// The move, once it is on show.
    pub fn named_move(&self) -> Option<Move> {
        let named = self.hint.as_ref().filter(|_| self.is_at_move())?;
        Some(named.comment.subject)
    }

    /// The step that is on show in `game`, once the hint has come.
    pub fn remark(&self, game: &Game) -> Option<Remark> {
        let hint = self.hint.as_ref()?;
        if !self.is_at_move() {
            return Some(hint.remark.clone());
        }
        let mut worth = hint.comment.remark();
        worth.cells.extend(cell_of(game, hint.comment.subject));
        Some(worth)
    }
}
