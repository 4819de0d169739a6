//! The colour themes, by name. Their colours are in `assets/themes.toml`.

use std::fmt;
use std::str::FromStr;

use crate::util::text;

/// A theme that a player can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    /// The toy's blue, red and yellow.
    #[default]
    Default,
    /// Sides that differ in shape and brightness as well as hue.
    ColourBlind,
    /// Letters, and no colour at all.
    None,
}

impl ThemeName {
    /// Every theme, in the order of the menu.
    pub const ALL: &'static [Self] = &[Self::Default, Self::ColourBlind, Self::None];

    /// The word that `--theme` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::ColourBlind => "colour-blind",
            Self::None => "none",
        }
    }
}

/// A word that names no theme.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a theme: choose default, colour-blind or none")]
pub struct ThemeError(String);

/// Reads a name in any letter case, with or without its hyphen, and spelt `color` too.
impl FromStr for ThemeName {
    type Err = ThemeError;

    fn from_str(word: &str) -> Result<Self, ThemeError> {
        let plain = |name: &str| {
            let letters = name.trim().to_lowercase().replace(['-', '_', ' '], "");
            letters.replace("colour", "color")
        };
        let mut themes = Self::ALL.iter().copied();
        let theme = themes.find(|theme| plain(theme.name()) == plain(word));
        theme.ok_or_else(|| ThemeError(text::excerpt(word)))
    }
}

impl fmt::Display for ThemeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_name_the_same_theme() {
        for word in ["colour-blind", "ColorBlind", "color_blind"] {
            assert_eq!(word.parse(), Ok(ThemeName::ColourBlind));
        }
        assert!("neon".parse::<ThemeName>().is_err());
    }
}
