//! What is remembered from one run to the next, key by key.

use std::fmt;
use std::str::FromStr;

use anyhow::{anyhow, bail};

use crate::engine::Level;
use crate::rules::Shape;
use crate::session::{Adaptation, Name, Names, Player, TimeControl};
use crate::util::text::excerpt;

/// What the file has for a game without a clock.
const NO_CLOCK: &str = "none";

/// The menu's last choices, and the display options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub two_players: bool,
    pub level: Level,
    /// The stored step of `adaptive`. Results change it, and the menu does not.
    pub adaptation: Adaptation,
    pub shape: Shape,
    pub clock: Option<TimeControl>,
    /// The first player, and the second person at this keyboard.
    pub names: Names,
    pub theme: ThemeName,
    pub animation: bool,
    pub mouse: bool,
    /// Whether to draw in ASCII even where the terminal has more.
    pub ascii: bool,
    /// Whether to draw the board in blocks even where the terminal can show pictures.
    pub blocks: bool,
}

/// A key of the settings file, and its value as TOML.
pub type Setting = (&'static str, String);

impl Default for Settings {
    fn default() -> Self {
        Self {
            two_players: false,
            level: Level::default(),
            adaptation: Adaptation::FIRST_STORED,
            shape: Shape::STANDARD,
            clock: None,
            names: Names::default(),
            theme: ThemeName::default(),
            animation: true,
            mouse: true,
            ascii: false,
            blocks: false,
        }
    }
}

impl Settings {
    /// The names for a game against `opponent`. The second is a person's, and never the computer's.
    pub fn names_against(&self, opponent: &Player) -> Names {
        let [first, second] = self.names.clone();
        [first, second.filter(|_| *opponent == Player::Person)]
    }

    /// The values that differ from those of `old`.
    pub fn changes_from(&self, old: &Self) -> Vec<Setting> {
        let pairs = self.list().into_iter().zip(old.list());
        let pairs = pairs.chain(self.later_list().into_iter().zip(old.later_list()));
        let changed = pairs.filter(|(new, old)| new != old);
        changed.map(|(new, _)| new).collect()
    }

    /// The keys that keep `adaptation`, which a file has only once a game has moved the step.
    pub fn keys_of(adaptation: Adaptation) -> [Setting; 2] {
        let trend = ("trend", format!("\"{}\"", adaptation.trend));
        [("strength", adaptation.strength.to_string()), trend]
    }

    /// The keys of a new file and their values, in order.
    pub(super) fn list(&self) -> [Setting; 10] {
        [
            ("players", (1 + u8::from(self.two_players)).to_string()),
            ("level", format!("\"{}\"", self.level)),
            ("columns", self.shape.columns().to_string()),
            ("rows", self.shape.rows().to_string()),
            ("connect", self.shape.connect().to_string()),
            ("theme", format!("\"{}\"", self.theme)),
            ("animation", self.animation.to_string()),
            ("mouse", self.mouse.to_string()),
            ("ascii", self.ascii.to_string()),
            ("blocks", self.blocks.to_string()),
        ]
    }

    /// The keys that a file has only once they have been changed, and their values.
    fn later_list(&self) -> [Setting; 4] {
        let [first, second] = self.names.each_ref().map(|name| {
            let name = name.as_ref().map_or("", Name::as_str);
            name.replace('\\', "\\\\").replace('"', "\\\"")
        });
        let clock = self.clock.map_or(NO_CLOCK.to_owned(), |it| it.to_string());
        [
            ("name", format!("\"{first}\"")),
            ("second_name", format!("\"{second}\"")),
            ("rules", format!("\"{}\"", self.shape.rules().word())),
            ("clock", format!("\"{clock}\"")),
        ]
    }

    /// Gives `key` the value that `word` spells, in any letter case, or changes nothing.
    pub fn set(&mut self, key: &str, word: &str) -> anyhow::Result<()> {
        let old = self.shape;
        let shape = |columns, rows, connect| {
            Shape::new(columns, rows, connect).map(|new| new.with_rules(old.rules()))
        };
        match key {
            "players" => match number(word)? {
                players @ (1 | 2) => self.two_players = players == 2,
                players => bail!("there are 1 or 2 players, not {players}"),
            },
            "level" => self.level = word.parse()?,
            "strength" => self.adaptation.strength = word.parse()?,
            "trend" => self.adaptation.trend = word.parse()?,
            "columns" => self.shape = shape(number(word)?, old.rows(), old.connect())?,
            "rows" => self.shape = shape(old.columns(), number(word)?, old.connect())?,
            "connect" => self.shape = shape(old.columns(), old.rows(), number(word)?)?,
            "rules" => {
                let refusal = |cause| anyhow!("{cause}, not \"{}\"", excerpt(word));
                self.shape = old.with_rules(word.parse().map_err(refusal)?);
            }
            "clock" => self.clock = clock(word)?,
            "name" => self.names[0] = Name::optional(word)?,
            "second_name" => self.names[1] = Name::optional(word)?,
            "theme" => self.theme = word.parse().map_err(anyhow::Error::msg)?,
            "animation" => self.animation = switch(word)?,
            "mouse" => self.mouse = switch(word)?,
            "ascii" => self.ascii = switch(word)?,
            "blocks" => self.blocks = switch(word)?,
            _ => bail!("there is no such setting"),
        }
        Ok(())
    }
}

/// Reads a whole number.
pub(super) fn number(word: &str) -> anyhow::Result<usize> {
    let refusal = |_| anyhow!("\"{}\" is not a whole number", excerpt(word));
    word.trim().parse().map_err(refusal)
}

/// Reads a time control, or any usual word for none.
fn clock(word: &str) -> anyhow::Result<Option<TimeControl>> {
    match word.trim().to_lowercase().as_str() {
        "" | NO_CLOCK | "off" | "no" | "false" => Ok(None),
        _ => Ok(Some(word.parse()?)),
    }
}

/// Reads any usual word for on or off.
fn switch(word: &str) -> anyhow::Result<bool> {
    match word.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" => Ok(true),
        "false" | "off" | "no" => Ok(false),
        _ => bail!("\"{}\" is neither true nor false", excerpt(word)),
    }
}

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

/// Reads a name in any letter case, with or without its hyphen, and spelt `color` too.
impl FromStr for ThemeName {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let plain = |name: &str| {
            let letters = name.trim().to_lowercase().replace(['-', '_', ' '], "");
            letters.replace("colour", "color")
        };
        let mut themes = Self::ALL.iter().copied();
        let theme = themes.find(|theme| plain(theme.name()) == plain(word));
        let choices = "default, colour-blind or none";
        theme.ok_or_else(|| format!("\"{}\" is not a theme: choose {choices}", excerpt(word)))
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
