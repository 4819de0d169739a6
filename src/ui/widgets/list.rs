//! A list with one entry selected: its keys, and the entries that are in view.

use super::{Ink, Phrase, Room};
use crate::ui::event::Target;
use crate::ui::keys::{self, Keys, Shortcut};

/// How many entries Page Up and Page Down move by.
const PAGE: isize = 10;

/// `table` with the keys that move the selection by so many entries, as `by` turns that into an intention.
pub fn with_keys<I: Copy>(table: Keys<I>, by: fn(isize) -> I) -> Keys<I> {
    table
        .offer(keys::UP, by(-1))
        .and(keys::DOWN, by(1))
        .also(keys::NEXT, by(1))
        .also(keys::PAGE_UP, by(-PAGE))
        .also(keys::PAGE_DOWN, by(PAGE))
        .also(keys::FIRST, by(isize::MIN))
        .also(keys::LAST, by(isize::MAX))
}

/// Where a selection at `index` of `count` is after so many `steps`, if it stops at the ends.
pub fn moved(index: usize, steps: isize, count: usize) -> usize {
    let last = count.saturating_sub(1);
    index.saturating_add_signed(steps).min(last)
}

/// The entry at `index`, on one line.
pub fn row(words: Phrase, index: usize, is_selected: bool, width: u16) -> Phrase {
    Phrase::joined(entry(vec![words], index, is_selected, width), "")
}

/// The `lines` of the entry at `index`, at the full `width`. A pointer marks the selected one for terminals without colour.
pub fn entry(lines: Vec<Phrase>, index: usize, is_selected: bool, width: u16) -> Vec<Phrase> {
    let set = |(at, words): (usize, Phrase)| {
        let line = Phrase::plain(if is_selected && at == 0 { "▶ " } else { "  " }).then(words);
        match line.padded(width).clickable(Target::Entry(index)) {
            line if is_selected => line.inked(Ink::Selected),
            line => line,
        }
    };
    lines.into_iter().enumerate().map(set).collect()
}

/// As many of `count` lines round the `selected` one as `room` holds. Only those are made.
pub fn window(
    room: Room,
    count: usize,
    selected: usize,
    line: impl Fn(usize) -> Phrase,
) -> Vec<Phrase> {
    let height = usize::from(room.height);
    let last_start = count.saturating_sub(height);
    let first = selected.saturating_sub(height / 2).min(last_start);
    let end = count.min(first + height);
    let marked = |index: usize| match height > 4 {
        true if index == first && first > 0 => more("  ▲", keys::PAGE_UP),
        true if index + 1 == end && end < count => more("  ▼", keys::PAGE_DOWN),
        _ => line(index),
    };
    (first..end).map(marked).collect()
}

/// An `arrow` towards lines that are out of view. A click on it presses `shortcut`.
pub fn more(arrow: &str, shortcut: Shortcut) -> Phrase {
    Phrase::dim(format!("{arrow} more")).clickable(Target::Key(shortcut.keys[0]))
}
