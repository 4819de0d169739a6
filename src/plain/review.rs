//! Waits for a whole review, with its progress on stderr.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Context;

use super::progress;
use crate::coach::{Coach, CoachReply, Review};
use crate::engine::Cancel;

/// Fills in `review` to the end.
pub fn review(coach: &mut Coach, review: Review, cancel: &Cancel) -> anyhow::Result<Review> {
    let (done, last) = (AtomicUsize::new(0), review.game().ply());
    let moves = last - review.given();
    let count = |found: &CoachReply| {
        if let CoachReply::Note(note) = found {
            done.fetch_max(last + 1 - note.ply, Relaxed);
        }
    };
    let line = |_| {
        format!(
            "reviewed {} of {moves} moves; Ctrl-C quits",
            done.load(Relaxed)
        )
    };
    let review = progress::showing(line, || coach.review(review, cancel, count));
    review.context("the review stopped before its end")
}
