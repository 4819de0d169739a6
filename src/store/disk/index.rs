//! Keeps the index of a long history in a file, and reads only the lines that it lacks.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};

use super::home::{Home, Warnings};
use super::{file, log};
use crate::store::record::{self, Index, Unreadable};
use crate::util::text::printable;

/// The index's file.
const INDEX: &str = "history-index.json";
/// How many lines the index must lack before it is written again.
pub const MIN_NEW_LINES: usize = 1000;
/// The most of an index that is read, which is more than the longest history needs.
const MAX_INDEX_BYTES: u64 = 1 << 28;
/// The most characters of a stored warning that are shown.
const WARNING_CHARS: usize = 500;
/// How much of the history is hashed at a time.
const CHUNK: u64 = 64 * 1024;

/// The index of the whole log `name`. One that is missing, damaged or stale is made again.
pub fn read(home: &Home, name: &str, warnings: &mut Warnings) -> Index {
    let stored = stored(home);
    let is_newer = stored == Some(Err(Unreadable::Newer));
    let fits = |index: &Index| checksum(home, name, index.bytes).ok() == Some(index.checksum);
    let older = stored.and_then(Result::ok).filter(fits).unwrap_or_default();
    let (mut index, mut said) = (Index::default(), Warnings::new());
    let end = log::read_from(home, name, older.bytes, |it| index.add(&it), &mut said);
    let is_due = index.lines() >= MIN_NEW_LINES && !is_newer;
    index.warnings = said;
    index.extend(older);
    if let Some(bytes) = end.filter(|_| is_due) {
        // Without an index the statistics are only slower.
        let _ = write(home, name, bytes, &mut index);
    }
    warnings.extend((index.warnings.iter()).map(|text| printable(text, WARNING_CHARS)));
    index
}

/// What the index's file holds, if it can be read.
fn stored(home: &Home) -> Option<Result<Index, Unreadable>> {
    let (file, mut bytes) = (file::open(&home.data(INDEX).ok()?).ok()??, Vec::new());
    file.take(MAX_INDEX_BYTES).read_to_end(&mut bytes).ok()?;
    Some(record::decode(&bytes))
}

/// Writes `index` as that of the first `bytes` of the log `name`.
fn write(home: &Home, name: &str, bytes: u64, index: &mut Index) -> io::Result<()> {
    (index.bytes, index.checksum) = (bytes, checksum(home, name, bytes)?);
    let text = record::encode(index)?;
    file::replace(&home.data(INDEX)?, &text, &home.lock()?)
}

/// A hash of the first `bytes` of the log `name`, and of this release, as another may read them otherwise.
fn checksum(home: &Home, name: &str, bytes: u64) -> io::Result<u64> {
    let file = file::open(&home.data(name)?)?.ok_or(io::ErrorKind::NotFound)?;
    let (mut rest, mut chunk, mut hasher) = (file.take(bytes), Vec::new(), DefaultHasher::new());
    hasher.write(env!("CARGO_PKG_VERSION").as_bytes());
    while (&mut rest).take(CHUNK).read_to_end(&mut chunk)? > 0 {
        hasher.write(&chunk);
        chunk.clear();
    }
    Ok(hasher.finish())
}
