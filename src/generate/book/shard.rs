//! A shard's file: book records, each followed by one byte of priority.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::proofs::Priority;
use crate::engine::book::Record;

/// Where shard number `index` is kept.
pub fn path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index:03}.shard"))
}

/// Saves a finished shard.
pub fn write(path: &Path, entries: &[(Record, Priority)]) -> Result<()> {
    let bytes =
        |&(record, priority): &(Record, Priority)| record.encode().into_iter().chain([priority.0]);
    replace(path, &entries.iter().flat_map(bytes).collect::<Vec<u8>>())
}

/// Loads a shard.
pub fn read(path: &Path) -> Result<Vec<(Record, Priority)>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (entries, rest) = bytes.as_chunks::<{ Record::BYTES + 1 }>();
    ensure!(
        rest.is_empty() && !entries.is_empty(),
        "{} is cut short",
        path.display()
    );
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
