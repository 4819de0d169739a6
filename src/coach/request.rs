//! The requests that the coach takes, and its replies.

use super::evaluation::Evaluation;
use super::hint::Hint;
use super::lookahead::{BestLine, Replies};
use super::puzzle::{Refutation, WrongMove};
use super::review::Note;
use crate::rules::{Disc, Game, Move};

/// A request to the coach. It owns its game, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachRequest {
    Hint(Game),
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
    /// What is wrong with a move in a puzzle.
    Refutation(WrongMove),
}

/// An answer, or one part of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachReply {
    Hint(Box<Hint>),
    /// All that is known so far, in place of any earlier evaluation.
    Evaluation(Evaluation),
    BestLine(BestLine),
    Replies(Vec<Replies>),
    /// One judged move. A review sends each verdict, last move first, and later each note again in full.
    Note(Box<Note>),
    /// The end of a review.
    Reviewed,
    Refutation(Refutation),
}
