//! Makes the opening book, in shards that separate machines can solve.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::engine::book::{Code, FULL_DISCS, Opening, OpeningStore, Record};
use crate::engine::{Limits, Solver};
use crate::rules::{Game, Shape};

/// How many shards the positions are split into. A finished shard is the checkpoint.
pub const SHARDS: usize = 256;
/// The most that the book may add to the binary.
const MAX_BYTES: usize = 3_000_000;

/// Solves each of `shards` that `folder` does not hold yet, and reports progress on stderr.
pub fn solve(solver: Solver, folder: &Path, shards: Range<usize>) -> Result<()> {
    let is_known = shards.end <= SHARDS;
    ensure!(is_known, "shards are numbered 0 to {}", SHARDS - 1);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let proofs = Arc::new(Proofs::default());
    let mut solver = solver.with_openings(proofs.clone());
    let games = positions(FULL_DISCS);
    for index in shards.filter(|&index| !shard_path(folder, index).exists()) {
        let (started, mut nodes) = (Instant::now(), 0);
        for game in &games[index * games.len() / SHARDS..(index + 1) * games.len() / SHARDS] {
            let score = solver.solve(game, &Limits::none())?.value();
            proofs.add(Record::new(code(game), (score, score)), Priority::ESSENTIAL)?;
            nodes += solver.nodes();
        }
        write_shard(&shard_path(folder, index), &proofs.take())?;
        let time = started.elapsed();
        writeln!(io::stderr(), "shard {index}: {nodes} nodes in {time:.0?}")?;
    }
    Ok(())
}

/// Joins the shards in `folder` into the book at `path`. All must be there, unless it may be `partial`.
pub fn merge(folder: &Path, path: &Path, partial: bool) -> Result<()> {
    let files = (0..SHARDS).map(|index| shard_path(folder, index));
    let present: Vec<_> = files.filter(|file| file.exists()).collect();
    let (count, place) = (present.len(), folder.display());
    ensure!(count > 0, "there are no shards in {place}");
    ensure!(
        partial || count == SHARDS,
        "{place} holds {count} of {SHARDS} shards; --partial merges them anyway"
    );
    let proofs = Proofs::default();
    for file in present {
        for (record, priority) in read_shard(&file)? {
            let added = proofs.add(record, priority);
            added.with_context(|| format!("{} is damaged", file.display()))?;
        }
    }
    replace(path, &encode_best(proofs.take()))
}

/// The book's bytes: as many of the `entries` as fit, highest priority first, then sorted by code.
fn encode_best(mut entries: Vec<(Record, Priority)>) -> Vec<u8> {
    entries.sort_by_key(|&(_, priority)| std::cmp::Reverse(priority));
    entries.truncate(MAX_BYTES / Record::BYTES);
    entries.sort_by_key(|(record, _)| record.code);
    entries.iter().flat_map(|it| it.0.encode()).collect()
}

/// An unfinished game for each position of so many `discs`, without mirror images.
///
/// Neighbours in the list share their first moves, and so much of their search.
pub(crate) fn positions(discs: usize) -> Vec<Game> {
    (0..discs).fold(vec![Game::new(Shape::STANDARD)], |layer, _| {
        let mut seen = HashSet::new();
        let is_new = |child: &Game| child.outcome().is_none() && seen.insert(code(child));
        layer.iter().flat_map(children).filter(is_new).collect()
    })
}

/// The game after each drop, from left to right.
pub(super) fn children(game: &Game) -> impl Iterator<Item = Game> {
    game.open_columns().filter_map(|it| game.after(it).ok())
}

/// The book's key for a position.
fn code(game: &Game) -> Code {
    Code::new(Opening::of(game))
}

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
        let merged = stored.merge(record);
        *stored = merged.with_context(|| format!("{stored:?} contradicts {record:?}"))?;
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

/// Where shard number `index` is kept.
fn shard_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index:03}.shard"))
}

/// Saves a finished shard.
fn write_shard(path: &Path, entries: &[(Record, Priority)]) -> Result<()> {
    let bytes =
        |&(record, priority): &(Record, Priority)| record.encode().into_iter().chain([priority.0]);
    replace(path, &entries.iter().flat_map(bytes).collect::<Vec<u8>>())
}

/// Loads a shard.
fn read_shard(path: &Path) -> Result<Vec<(Record, Priority)>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (entries, rest) = bytes.as_chunks::<{ Record::BYTES + 1 }>();
    let is_whole = rest.is_empty() && !entries.is_empty();
    ensure!(is_whole, "{} is cut short", path.display());
    let entry = |&[record @ .., priority]: &[u8; Record::BYTES + 1]| {
        (Record::decode(record), Priority(priority))
    };
    Ok(entries.iter().map(entry).collect())
}

/// Writes a file whole or not at all, so that a file that exists is complete.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let temporary = path.with_extension("draft");
    let write = || {
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    fn entry(moves: &str, bounds: (i32, i32)) -> (Record, Priority) {
        (Record::new(code(&game(moves)), bounds), Priority(60))
    }

    #[test]
    fn shards_merge_their_bounds_and_a_contradiction_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, book) = (folder.path(), folder.path().join("book.bin"));
        write_shard(&shard_path(folder, 0), &[entry("12", (-9, 3))]).unwrap();
        write_shard(&shard_path(folder, 7), &[entry("76", (1, 9))]).unwrap();
        let refusal = merge(folder, &book, false).unwrap_err().to_string();
        assert!(refusal.contains("2 of 256") && !book.exists());
        merge(folder, &book, true).unwrap();
        assert_eq!(fs::read(&book).unwrap(), entry("12", (1, 3)).0.encode());
        write_shard(&shard_path(folder, 9), &[entry("12", (4, 4))]).unwrap();
        assert!(
            merge(folder, &book, true)
                .unwrap_err()
                .to_string()
                .contains("009.shard")
        );
    }

    #[test]
    fn a_finished_shard_is_not_solved_again() {
        let folder = tempfile::tempdir().unwrap();
        let (file, marker) = (shard_path(folder.path(), 3), [entry("4", (-1, -1))]);
        write_shard(&file, &marker).unwrap();
        solve(Solver::new(), folder.path(), 3..4).unwrap();
        assert_eq!(read_shard(&file).unwrap(), marker);
    }
}
