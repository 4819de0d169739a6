//! The chart of who was winning after each move: Red above the line, and Yellow beneath it.

use std::ops::RangeInclusive;

use crate::coach::{Note, Review};
use crate::rules::Disc;
use crate::ui::event::Target;
use crate::ui::widgets::{Ink, Phrase};

/// The chart in at most `width`, with `half` lines for each side, and a pointer at the move that is `shown`.
pub fn lines(review: &Review, shown: usize, width: u16, half: u16) -> Vec<Phrase> {
    let moves = review.game.ply();
    let room = usize::from(width.saturating_sub(2));
    // A short game gets as many characters for each move as there is room for, and a long one several moves in each.
    let count = (moves * (room / moves.max(1)).clamp(1, 3)).min(room);
    let first = |index: usize| index * moves / count + 1;
    let last = |index: usize| ((index + 1) * moves / count).max(first(index));
    let plies = |index: usize| first(index)..=last(index);
    let point = |index: usize, level: i32| match level {
        0 if index > 0 && plies(index - 1) == plies(index) => Phrase::dim("─"),
        0 => axis(review, &plies(index), shown),
        _ => bar(review, last(index), level, half),
    };
    let line = |level: i32| {
        let mark = match level.unsigned_abs() == u32::from(half) {
            true => Phrase::disc(if level > 0 { Disc::Red } else { Disc::Yellow }),
            false => Phrase::plain(" "),
        };
        let points = (0..count).map(|at| point(at, level).clickable(Target::Entry(last(at) - 1)));
        points.fold(mark.then(Phrase::plain(" ")), Phrase::then)
    };
    (-i32::from(half)..=half.into()).rev().map(line).collect()
}

/// The middle line at these `plies`, which marks an error and the move that is `shown`.
fn axis(review: &Review, plies: &RangeInclusive<usize>, shown: usize) -> Phrase {
    let mut notes = plies.clone().filter_map(|ply| review.note(ply));
    match (plies.contains(&shown), notes.any(Note::is_error)) {
        (true, has_error) => Phrase::new(if has_error { "!" } else { "▲" }, Ink::Selected),
        (false, true) => Phrase::bold("!"),
        (false, false) => Phrase::dim("─"),
    }
}

/// The bar after move `ply`, at a `level` of the `half` above the middle line or below it. An estimate is shaded.
fn bar(review: &Review, ply: usize, level: i32, half: u16) -> Phrase {
    let reaches =
        |note: &&Note| (red_lead(note) * f32::from(half)).round() as i32 * level >= level * level;
    let ink = Ink::Disc(if level > 0 { Disc::Red } else { Disc::Yellow });
    let reaching = review.note(ply).filter(reaches);
    reaching.map_or(Phrase::plain(" "), |note| {
        let is_estimate = note.played.assessment.is_estimate();
        Phrase::new(if is_estimate { "▒" } else { "█" }, ink)
    })
}

/// How far Red leads after the move of `note`, from -1 to 1.
fn red_lead(note: &Note) -> f32 {
    let lead = note.played.assessment.share() * 2.0 - 1.0;
    let is_red = note.player() == Disc::Red;
    if is_red { lead } else { -lead }
}
