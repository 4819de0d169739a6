//! The index of a long history: what each game counts as in the statistics, so that it is read only once.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::format::{Record, Unreadable};
use super::played::Played;
use super::results::Finished;
use super::stats::{Class, Statistics};

/// The games in the first bytes of the history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Index {
    /// How many bytes of the history it covers.
    pub bytes: u64,
    /// Changes with those bytes, and with the release that read them.
    pub checksum: u64,
    /// What was said of the lines that could not be read.
    pub warnings: Vec<String>,
    /// One game of each class.
    examples: Vec<Played>,
    /// The id of each line, newest first.
    ids: Vec<u64>,
    /// For each line, the place in `examples` of a game of its class.
    classes: Vec<usize>,
    /// The place in `examples` of each class that has been added in this run.
    #[serde(skip)]
    places: BTreeMap<Class, usize>,
}

impl Index {
    /// How many lines it has.
    pub const fn lines(&self) -> usize {
        self.ids.len()
    }

    /// Adds a line that is older than all before it.
    pub fn add(&mut self, finished: &Finished) {
        let class = self.place(&finished.played);
        self.ids.push(finished.id.0);
        self.classes.push(class);
    }

    /// Adds the lines of an index of the `older` part of the history.
    pub fn extend(&mut self, older: Self) {
        let places = Vec::from_iter(older.examples.iter().map(|it| self.place(it)));
        self.ids.extend(older.ids);
        (self.classes).extend(older.classes.iter().map(|&class| places[class]));
        self.warnings.extend(older.warnings);
    }

    /// Counts the newest line of each game.
    pub fn count(&self, statistics: &mut Statistics) {
        let mut seen = HashSet::with_capacity(self.ids.len());
        for (id, &class) in self.ids.iter().zip(&self.classes) {
            if seen.insert(id) {
                statistics.count(&self.examples[class]);
            }
        }
    }

    /// The place of the example that counts as `played` does, which is added if it is the first.
    fn place(&mut self, played: &Played) -> usize {
        *self.places.entry(Class::of(played)).or_insert_with(|| {
            self.examples.push(played.clone());
            self.examples.len() - 1
        })
    }
}

impl Record for Index {
    const NEWEST_FORMAT: u64 = 1;

    /// Each line must have a class, and each class an example.
    fn check(&self) -> Result<(), Unreadable> {
        let is_known = |&class: &usize| class < self.examples.len();
        match self.classes.len() == self.ids.len() && self.classes.iter().all(is_known) {
            true => Ok(()),
            false => Err(Unreadable::damaged("a game has no class")),
        }
    }
}
