//! The requests that the coach takes, and its replies.

use super::comment::Comment;
use super::evaluation::Evaluation;
use super::puzzle::{Refutation, WrongMove};
use super::review::{Note, TurningPoint};
use crate::rules::{Disc, Game};

/// A request to the coach. It owns its game, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachRequest {
    Hint(Game),
    Evaluation(Game),
    /// A game, and the side that resigned, if one did.
    Review(Game, Option<Disc>),
    /// What is wrong with a move in a puzzle.
    Refutation(WrongMove),
}

/// An answer, or one part of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachReply {
    Hint(Comment),
    /// All that is known so far, in place of any earlier evaluation.
    Evaluation(Evaluation),
    /// One move of a review. They come from the last move to the first.
    Note(Box<Note>),
    /// The end of a review, with its turning point if there is one.
    Reviewed(Option<TurningPoint>),
    Refutation(Refutation),
}
