//! Waits for a whole review, with its progress on stderr.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Context;

use super::progress;
use crate::coach::{Coach, CoachReply, Review};
use crate::engine::Cancel;
use crate::rules::{Disc, Game};

/// Reviews `game` to the end; `loser_off_board` is the side that resigned or ran out of time, if one did.
pub fn review(
    coach: &mut Coach,
    game: &Game,
    loser_off_board: Option<Disc>,
) -> anyhow::Result<Review> {
    let (done, moves) = (AtomicUsize::new(0), game.ply());
    let count = |found: &CoachReply| {
        if let CoachReply::Note(note) = found {
            done.fetch_max(moves + 1 - note.ply, Relaxed);
        }
    };
    let line = |_| {
        format!(
            "reviewed {} of {moves} moves; Ctrl-C quits",
            done.load(Relaxed)
        )
    };
    let review = progress::showing(line, || {
        coach.review(game, loser_off_board, &Cancel::new(), count)
    });
    review.context("the review stopped before its end")
}
