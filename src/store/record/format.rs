//! What every JSON record shares: its format number, and the ways it can be unreadable.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Against;
use crate::util::text::printable;

/// The format that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;
/// The most characters of a cause that a message repeats.
const CAUSE_CHARS: usize = 100;

/// Why a record cannot be used. The text follows the name of its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged ({0})")]
    Damaged(String),
    /// It may be sound, so it must be left as it is.
    #[error("is from a newer version of this program")]
    Newer,
}

impl Unreadable {
    /// Damage with this cause, which may quote the file.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(printable(&cause.to_string(), CAUSE_CHARS))
    }
}

/// A record under its format number.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    record: T,
}

/// A record as one line of JSON, with its line end.
pub fn encode(record: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let format = FORMAT;
    let mut line = serde_json::to_vec(&Versioned { format, record })?;
    line.push(b'\n');
    Ok(line)
}

/// Reads a record through the checks of its type. Fields that it does not know are passed over.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice(bytes) {
        Ok(Versioned {
            format: FORMAT,
            record,
        }) => Ok(record),
        _ if is_newer(bytes) => Err(Unreadable::Newer),
        Ok(other) => Err(Unreadable::damaged(format!("format {}", other.format))),
        Err(cause) => Err(Unreadable::damaged(cause)),
    }
}

/// Whether these bytes name a later format, or a kind of opponent that this release lacks.
fn is_newer(bytes: &[u8]) -> bool {
    let json: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    let kind = json["game"]["against"]["kind"].as_str();
    json["format"].as_u64().is_some_and(|found| found > FORMAT)
        || kind.is_some_and(|kind| !Against::KINDS.contains(&kind))
}

/// Keeps a field as the text that it prints as and is parsed from.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    /// Writes the value's `Display` form.
    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    /// Reads it back through `FromStr`.
    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        let text = String::deserialize(from)?;
        text.parse().map_err(de::Error::custom)
    }
}
