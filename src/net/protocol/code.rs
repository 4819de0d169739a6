//! The secret that lets a guest in.

use std::fmt;
use std::str::FromStr;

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
    /// Three words that are easy to tell apart when spoken, and that keep all 32 random `bits`.
    pub fn words(bits: u32) -> Self {
        Self(mnemonic::to_string(bits.to_le_bytes()))
    }

    /// The bytes that count.
    pub fn password(&self) -> Vec<u8> {
        let letters = self.0.replace(['-', ' '], "").to_ascii_lowercase();
        letters.into_bytes()
    }
}

impl PartialEq for Code {
    /// Only this machine's own codes are ever compared, so the time that it takes tells nobody anything.
    fn eq(&self, other: &Self) -> bool {
        self.password() == other.password()
    }
}

impl Eq for Code {}

impl std::hash::Hash for Code {
    /// Equal codes hash alike, however they were typed.
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.password().hash(state);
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
