//! Collects what the generator's searches prove, and how much work each proof would save.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::engine::book::{Code, Opening, OpeningStore, Record};

/// A search of fewer nodes than this is not worth a record.
const LEAST_NODES: u64 = 20_000;

/// The claim of a record to a place in the book: the nodes that it took, on a scale of logarithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assessment(pub u8);

impl Assessment {
    /// The worth of the positions that the book must have.
    pub const ESSENTIAL: Self = Self(u8::MAX);

    /// Four steps for each doubling of the work.
    fn of(nodes: u64) -> Self {
        Self(u128::from(nodes.clamp(1, u32::MAX.into())).pow(4).ilog2() as u8)
    }
}

/// Records by position.
#[derive(Debug, Default)]
pub struct Notes(Mutex<BTreeMap<Code, (Record, Assessment)>>);

impl Notes {
    /// Adds to what is known of a position. Two proofs cannot disagree, so that is an error.
    pub fn add(&self, record: Record, assessment: Assessment) -> Result<()> {
        let mut records = self.lock();
        let (held, most) = records.entry(record.code).or_insert((record, assessment));
        *held = held
            .merge(record)
            .with_context(|| format!("{held:?} contradicts {record:?}"))?;
        *most = assessment.max(*most);
        Ok(())
    }

    /// Everything noted since the last call, in the order of the codes.
    pub fn take(&self) -> Vec<(Record, Assessment)> {
        std::mem::take(&mut *self.lock()).into_values().collect()
    }

    /// The map, which no panic can leave half changed.
    fn lock(&self) -> MutexGuard<'_, BTreeMap<Code, (Record, Assessment)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Looks nothing up, so that a new book never rests on an old one.
impl OpeningStore for Notes {
    fn lookup(&self, _: Opening) -> Option<(i32, i32)> {
        None
    }

    fn record(&self, opening: Opening, bounds: (i32, i32), nodes: u64) {
        if nodes >= LEAST_NODES {
            let added = self.add(
                Record::new(Code::new(opening), bounds),
                Assessment::of(nodes),
            );
            assert!(added.is_ok(), "the solver disagrees with itself: {added:?}");
        }
    }
}
