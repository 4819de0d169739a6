//! Makes the opening book, in shards that separate machines can solve.

mod proofs;
mod shard;

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::engine::book::{Code, FULL_DISCS, Opening, Record};
use crate::engine::{Limits, Solver};
use crate::rules::{Game, Shape};
use proofs::{Priority, Proofs};

/// How many shards the positions are split into. A finished shard is the checkpoint.
pub const SHARDS: usize = 256;
/// The most that the book may add to the binary.
const MAX_BYTES: usize = 3_000_000;

/// Solves each of `shards` that `folder` does not hold yet, and reports progress on stderr.
pub fn solve(solver: Solver, folder: &Path, shards: Range<usize>) -> Result<()> {
    ensure!(
        shards.end <= SHARDS,
        "shards are numbered 0 to {}",
        SHARDS - 1
    );
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let proofs = Arc::new(Proofs::default());
    let mut solver = solver.with_openings(proofs.clone());
    let games = positions(FULL_DISCS);
    for index in shards.filter(|&index| !shard::path(folder, index).exists()) {
        let (started, mut nodes) = (Instant::now(), 0);
        for game in &games[index * games.len() / SHARDS..(index + 1) * games.len() / SHARDS] {
            let score = solver.solve(game, &Limits::none())?.value();
            proofs.add(Record::new(code(game), (score, score)), Priority::ESSENTIAL)?;
            nodes += solver.nodes();
        }
        shard::write(&shard::path(folder, index), &proofs.take())?;
        writeln!(
            io::stderr(),
            "shard {index}: {nodes} nodes in {:.0?}",
            started.elapsed()
        )?;
    }
    Ok(())
}

/// Joins the shards in `folder` into the book at `path`. All must be there, unless it may be `partial`.
pub fn merge(folder: &Path, path: &Path, partial: bool) -> Result<()> {
    let files = (0..SHARDS).map(|index| shard::path(folder, index));
    let present: Vec<_> = files.filter(|file| file.exists()).collect();
    let (count, place) = (present.len(), folder.display());
    ensure!(count > 0, "there are no shards in {place}");
    ensure!(
        partial || count == SHARDS,
        "{place} holds {count} of {SHARDS} shards; --partial merges them anyway"
    );
    let proofs = Proofs::default();
    for file in present {
        for (record, priority) in shard::read(&file)? {
            let added = proofs.add(record, priority);
            added.with_context(|| format!("{} is damaged", file.display()))?;
        }
    }
    shard::replace(path, &encode_best(proofs.take()))
}

/// The book's bytes: as many of the `entries` as fit, highest priority first, then sorted by code.
fn encode_best(mut entries: Vec<(Record, Priority)>) -> Vec<u8> {
    entries.sort_by_key(|&(_, priority)| std::cmp::Reverse(priority));
    entries.truncate(MAX_BYTES / Record::BYTES);
    entries.sort_by_key(|(record, _)| record.code);
    entries
        .iter()
        .flat_map(|(record, _)| record.encode())
        .collect()
}

/// An unfinished game for each position of so many `discs`, without mirror images.
///
/// Neighbours in the list share their first moves, and so much of their search.
pub(crate) fn positions(discs: usize) -> Vec<Game> {
    (0..discs).fold(vec![Game::new(Shape::STANDARD)], |layer, _| {
        let mut seen = HashSet::new();
        let children = (layer.iter()).flat_map(|game| {
            game.open_columns()
                .filter_map(|column| game.after(column).ok())
        });
        children
            .filter(|child| child.outcome().is_none() && seen.insert(code(child)))
            .collect()
    })
}

/// The book's key for a position.
fn code(game: &Game) -> Code {
    Code::new(Opening::of(game))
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
        shard::write(&shard::path(folder, 0), &[entry("12", (-9, 3))]).unwrap();
        shard::write(&shard::path(folder, 7), &[entry("76", (1, 9))]).unwrap();
        let refusal = merge(folder, &book, false).unwrap_err().to_string();
        assert!(refusal.contains("2 of 256") && !book.exists());
        merge(folder, &book, true).unwrap();
        assert_eq!(fs::read(&book).unwrap(), entry("12", (1, 3)).0.encode());
        shard::write(&shard::path(folder, 9), &[entry("12", (4, 4))]).unwrap();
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
        let (file, marker) = (shard::path(folder.path(), 3), [entry("4", (-1, -1))]);
        shard::write(&file, &marker).unwrap();
        solve(Solver::new(), folder.path(), 3..4).unwrap();
        assert_eq!(shard::read(&file).unwrap(), marker);
    }
}
