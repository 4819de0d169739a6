//! What a player is called on the screen.

use std::fmt;

use crate::util::text;

/// The most characters of a name, with its combining marks.
const MAX_CHARS: usize = 64;
/// The joiner and the non-joiner, which Persian and the scripts of India need.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// A short name in any script, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// The names of the first player and of the opponent, where they have been given any.
pub type Names = [Option<Name>; 2];

/// Why some text cannot be a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("the name \"{0}\" is too long: it may be {max} letters wide", max = Name::MAX_WIDTH)]
    TooLong(String),
    #[error("the name \"{0}\" has a character that cannot be shown")]
    Unprintable(String),
}

impl Name {
    /// The most terminal columns that a name takes.
    pub const MAX_WIDTH: usize = 16;

    /// The name that `typed` spells without the space round it; none if it is blank.
    pub fn optional(typed: &str) -> Result<Option<Self>, BadName> {
        let name = typed.trim();
        if name.chars().nth(MAX_CHARS).is_some() || text::display_width(name) > Self::MAX_WIDTH {
            return Err(BadName::TooLong(text::excerpt(name)));
        }
        let letters = name.replace(JOINERS, "");
        let is_unseen = !name.is_empty() && text::display_width(name) == 0;
        if is_unseen || text::printable(&letters, MAX_CHARS) != letters {
            return Err(BadName::Unprintable(text::excerpt(name)));
        }
        Ok((!name.is_empty()).then(|| Self(name.to_owned())))
    }

    /// What the first or the second of two people is called: by their name, or else `Player 1` or `Player 2`.
    pub fn or_numbered(names: &Names, player: usize) -> String {
        let name = names[player].as_ref();
        name.map_or_else(|| format!("Player {}", player + 1), Self::to_string)
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_a_name() {
        for name in [
            "Zoë O'Neil",
            "四目並べ四目並べ",
            "علی\u{200c}رضا",
            "लक्ष्मी",
            "🔴",
        ] {
            let read = Name::optional(&format!(" {name} ")).unwrap();
            assert_eq!(read.unwrap().as_str(), name);
        }
        assert_eq!(Name::optional("  "), Ok(None));
    }

    #[test]
    fn a_name_is_bounded_by_its_width_and_by_its_characters() {
        assert!(Name::optional(&"a".repeat(16)).is_ok());
        let marks = format!("a{}", "\u{301}".repeat(64));
        for name in ["a".repeat(17), "四".repeat(9), marks] {
            assert!(matches!(Name::optional(&name), Err(BadName::TooLong(_))));
        }
    }

    #[test]
    fn control_codes_are_refused_and_not_repeated() {
        for name in ["a\x1b[2J", "a\nb", "a\u{9b}b", "a\u{202e}b", "\u{200d}"] {
            let refusal = Name::optional(name).unwrap_err().to_string();
            assert!(refusal.is_ascii() && !refusal.contains(char::is_control));
        }
    }
}
