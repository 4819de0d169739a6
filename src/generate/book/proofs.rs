//! Collects what the generator's searches prove, and how much work each proof would save.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::engine::book::{Code, Opening, OpeningStore, Record};

/// A search of fewer nodes than this gets no record.
const MIN_NODES: u64 = 20_000;

/// Decides which records get into the book: the logarithm of the nodes that a record's proof took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(pub u8);

impl Priority {
    /// The priority of the positions that the book must have.
    pub const ESSENTIAL: Self = Self(u8::MAX);

    /// Four steps for each doubling of the work.
    fn of(nodes: u64) -> Self {
        Self(u128::from(nodes.clamp(1, u32::MAX.into())).pow(4).ilog2() as u8)
    }
}

/// Records by position.
#[derive(Debug, Default)]
pub struct Proofs(Mutex<BTreeMap<Code, (Record, Priority)>>);

impl Proofs {
    /// Adds to what is known of a position. Two proofs cannot disagree, so that is an error.
    pub fn add(&self, record: Record, priority: Priority) -> Result<()> {
        let mut records = self.lock();
        let (stored, highest) = records.entry(record.code).or_insert((record, priority));
        *stored = stored
            .merge(record)
            .with_context(|| format!("{stored:?} contradicts {record:?}"))?;
        *highest = priority.max(*highest);
        Ok(())
    }

    /// Everything added since the last call, in the order of the codes.
    pub fn take(&self) -> Vec<(Record, Priority)> {
        std::mem::take(&mut *self.lock()).into_values().collect()
    }

    /// The map, which no panic can leave half changed.
    fn lock(&self) -> MutexGuard<'_, BTreeMap<Code, (Record, Priority)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Looks nothing up, so that a new book never depends on an old one.
impl OpeningStore for Proofs {
    fn lookup(&self, _: Opening) -> Option<(i32, i32)> {
        None
    }

    fn record(&self, opening: Opening, bounds: (i32, i32), nodes: u64) {
        if nodes >= MIN_NODES {
            let added = self.add(Record::new(Code::new(opening), bounds), Priority::of(nodes));
            assert!(added.is_ok(), "the solver disagrees with itself: {added:?}");
        }
    }
}
