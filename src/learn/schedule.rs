//! When each position that is practised is to be set again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::puzzle::PuzzleId;

/// A date, as the days since 1 January 1970 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day(pub u64);

/// Each wait is this many times the one before, from one day.
const GROWTH: u64 = 3;

/// How one mistake stands after its attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Entry {
    due: u64,
    /// How often in a row it was solved when it was due.
    streak: u32,
}

/// The day on which each mistake or card that was tried returns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule(BTreeMap<PuzzleId, Entry>);

impl Schedule {
    /// Adds an attempt. A failure makes it due at once, and a success before it is due changes nothing.
    pub(super) fn apply(&mut self, id: PuzzleId, solved: bool, Day(day): Day) {
        let entry = self.0.entry(id).or_default();
        if !solved {
            *entry = Entry::default();
        } else if entry.due <= day {
            entry.due = day.saturating_add(GROWTH.saturating_pow(entry.streak));
            entry.streak = entry.streak.saturating_add(1);
        }
    }

    /// The days from `today` until this mistake is due: 0 if it is, as an untried one always is.
    pub fn wait(&self, id: PuzzleId, Day(today): Day) -> u64 {
        self.0.get(&id).map_or(0, |it| it.due.saturating_sub(today))
    }

    /// How many of the positions with these `ids` are due.
    pub fn count_due(&self, ids: impl Iterator<Item = PuzzleId>, today: Day) -> usize {
        ids.filter(|&id| self.wait(id, today) == 0).count()
    }

    /// Whether this position was solved when it was last tried.
    pub(super) fn is_known(&self, id: PuzzleId) -> bool {
        self.0.get(&id).is_some_and(|it| it.streak > 0)
    }

    /// Whether this position has been tried.
    pub(super) fn has_tried(&self, id: PuzzleId) -> bool {
        self.0.contains_key(&id)
    }
}
