//! What every JSON record shares: its format number, and the ways it can be unreadable.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::learn::{CardResult, PuzzleResult, SolvedExercise};
use crate::util::text::printable;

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

/// A kind of JSON record. Each kind numbers its own formats, from 1.
pub trait Record: Serialize + DeserializeOwned {
    /// The format that it is written in. Every earlier one is read too.
    const FORMAT: u64 = 1;

    /// Refuses a record whose fields contradict each other.
    fn check(&self) -> Result<(), Unreadable> {
        Ok(())
    }

    /// Whether a record that could not be read names something that a later release may have added.
    fn has_unknown_name(_json: &Value) -> bool {
        false
    }
}

impl Record for SolvedExercise {}
impl Record for CardResult {}
impl Record for PuzzleResult {}

/// A record under its format number.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    record: T,
}

/// A record as one line of JSON, with its line end.
pub fn encode<T: Record>(record: &T) -> serde_json::Result<Vec<u8>> {
    let format = T::FORMAT;
    let mut line = serde_json::to_vec(&Versioned { format, record })?;
    line.push(b'\n');
    Ok(line)
}

/// Reads a record through the checks of its type. Fields that it does not know are passed over.
pub fn decode<T: Record>(bytes: &[u8]) -> Result<T, Unreadable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let read = match serde_json::from_slice::<Versioned<T>>(bytes) {
        Ok(Versioned { format, record }) if (1..=T::FORMAT).contains(&format) => {
            record.check().map(|()| record)
        }
        Ok(other) => Err(Unreadable::damaged(format!("format {}", other.format))),
        Err(cause) => Err(Unreadable::damaged(cause)),
    };
    read.map_err(|damage| {
        let json: Value = serde_json::from_slice(bytes).unwrap_or_default();
        let newer = json["format"].as_u64() > Some(T::FORMAT) || T::has_unknown_name(&json);
        if newer { Unreadable::Newer } else { damage }
    })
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
