//! The chart of who was winning after each move: Red above the line, and Yellow beneath it.

use std::ops::RangeInclusive;

use crate::coach::{Note, Review};
use crate::rules::Disc;
use crate::ui::event::Target;
use crate::ui::widgets::{Ink, Phrase};

/// The chart in at most `width`, with `half` lines for each side, and a pointer at the move that is `shown`.
pub fn lines(review: &Review, shown: usize, width: u16, half: u16) -> Vec<Phrase> {
    let moves = review.game().ply();
    let room = usize::from(width.saturating_sub(2));
    // A short game gets as many characters for each move as there is room for, and a long one several moves in each.
    let count = if moves <= room {
        moves * (room / moves.max(1)).min(3)
    } else {
        room
    };
    let plies = |index: usize| {
        index * moves / count + 1..=((index + 1) * moves / count).max(index * moves / count + 1)
    };
    let line = |level: i32| {
        let side = [Disc::Yellow, Disc::Red]
            .get(usize::from(level > 0))
            .filter(|_| level.unsigned_abs() == u32::from(half));
        let points = (0..count).map(plies).map(|plies| {
            point(review, &plies, shown, level, half).clickable(Target::Entry(plies.end() - 1))
        });
        points.fold(
            side.map_or(Phrase::plain(" "), |&it| Phrase::disc(it))
                .then(Phrase::plain(" ")),
            Phrase::then,
        )
    };
    (-i32::from(half)..=half.into()).rev().map(line).collect()
}

/// One character for these `plies`, at a `level` above the middle line or below it. An estimate is shaded.
fn point(
    review: &Review,
    plies: &RangeInclusive<usize>,
    shown: usize,
    level: i32,
    half: u16,
) -> Phrase {
    let has_error = plies
        .clone()
        .filter_map(|ply| review.note(ply))
        .any(Note::is_error);
    let lead = review
        .note(*plies.end())
        .map(|note| (red_lead(note) * f32::from(half)).round() as i32);
    let is_estimate = review
        .note(*plies.end())
        .is_some_and(|it| it.played.assessment.is_estimate());
    match level {
        0 if plies.contains(&shown) => {
            Phrase::new(if has_error { "!" } else { "▲" }, Ink::Selected)
        }
        0 if has_error => Phrase::bold("!"),
        0 => Phrase::dim("─"),
        _ if lead.is_some_and(|it| it * level >= level * level) => Phrase::new(
            if is_estimate { "▒" } else { "█" },
            Ink::Disc(if level > 0 { Disc::Red } else { Disc::Yellow }),
        ),
        _ => Phrase::plain(" "),
    }
}

/// How far Red leads after the move of `note`, from -1 to 1.
fn red_lead(note: &Note) -> f32 {
    let lead = note.played.assessment.share() * 2.0 - 1.0;
    if note.player() == Disc::Red {
        lead
    } else {
        -lead
    }
}
