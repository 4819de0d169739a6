//! The secret that lets a guest in.

use std::fmt;
use std::str::FromStr;

use constant_time_eq::constant_time_eq;

use crate::util::text::printable;

/// The longest code, in bytes.
const MAX_BYTES: usize = 64;

/// A code as it was given. Letter case, hyphens and spaces do not count, so it can be dictated.
#[derive(Clone, Debug)]
pub struct Code(String);

/// Text that cannot be a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCode {
    #[error("a code needs a letter or a digit")]
    Empty,
    #[error("a code has at most {MAX_BYTES} bytes")]
    TooLong,
    #[error("a code cannot hold control characters")]
    ControlCharacter,
}

impl Code {
    /// Twelve digits in three groups, drawn from 64 random `bits`: about 40 bits' worth.
    pub fn digits(bits: u64) -> Self {
        let [a, b, c] = [0, 4, 8].map(|place| bits / 10_u64.pow(place) % 10_000);
        Self(format!("{a:04}-{b:04}-{c:04}"))
    }

    /// All 128 random `bits` in hexadecimal, for a token that no person has to read.
    pub fn token(bits: u128) -> Self {
        Self(format!("{bits:032x}"))
    }

    /// The bytes that count, padded so that the time of a comparison tells nothing of the length.
    fn padded(&self) -> [u8; MAX_BYTES] {
        let mut padded = [0; MAX_BYTES];
        let bytes = self.0.bytes().filter(|byte| !b"- ".contains(byte));
        for (place, byte) in padded.iter_mut().zip(bytes) {
            *place = byte.to_ascii_lowercase();
        }
        padded
    }
}

impl PartialEq for Code {
    /// Takes the same time wherever the two differ.
    fn eq(&self, other: &Self) -> bool {
        constant_time_eq(&self.padded(), &other.padded())
    }
}

impl Eq for Code {}

impl std::hash::Hash for Code {
    /// Equal codes hash alike, however they were typed.
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.padded().hash(state);
    }
}

impl FromStr for Code {
    type Err = BadCode;

    /// Takes any short text that is safe to show.
    fn from_str(text: &str) -> Result<Self, BadCode> {
        let text = text.trim();
        if text.len() > MAX_BYTES {
            Err(BadCode::TooLong)
        } else if printable(text, MAX_BYTES) != text {
            Err(BadCode::ControlCharacter)
        } else if !text.chars().any(char::is_alphanumeric) {
            Err(BadCode::Empty)
        } else {
            Ok(Self(text.to_owned()))
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
