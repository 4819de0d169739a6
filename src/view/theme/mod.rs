//! A theme's colours, named by role, at the depth that the terminal has.

mod capabilities;
mod font;

use std::collections::HashMap;
use std::sync::LazyLock;

use ratatui::style::Color;
use serde::Deserialize;

use crate::rules::Disc;
use crate::store::record::ThemeName;
pub use capabilities::{Capabilities, Colours};
pub use font::Font;

/// The built-in themes by name, read at the first frame.
static THEMES: LazyLock<HashMap<String, Roles<Shades>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/themes.toml")).unwrap_or_default()
});

/// One colour in true colour, in 256 and in 16.
#[derive(Deserialize)]
struct Shades(String, u8, String);

/// A theme: one `T` for each thing that has a colour.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Roles<T> {
    /// Whether the sides differ in shape too.
    yellow_is_diamond: bool,
    pub frame: T,
    /// Behind discs that are one character: red on the blue of 16 colours is hard to see.
    pub ground: T,
    pub frame_text: T,
    pub hole: T,
    red: T,
    yellow: T,
    dim_red: T,
    dim_yellow: T,
    faint_red: T,
    faint_yellow: T,
    /// An empty hole that the coach points at.
    pub glow: T,
}

/// A theme's colours for one terminal.
pub type Palette = Roles<Color>;

impl Palette {
    /// The colours of `theme`; `None` where the theme or the terminal has none.
    pub fn new(theme: ThemeName, colours: Colours) -> Option<Self> {
        let roles = THEMES.get(theme.name())?;
        let pick = |shades: &Shades| match colours {
            Colours::None => None,
            Colours::Basic => shades.2.parse().ok(),
            Colours::Indexed => Some(Color::Indexed(shades.1)),
            Colours::True => shades.0.parse().ok(),
        };
        Some(Self {
            yellow_is_diamond: roles.yellow_is_diamond,
            frame: pick(&roles.frame)?,
            ground: pick(&roles.ground)?,
            frame_text: pick(&roles.frame_text)?,
            hole: pick(&roles.hole)?,
            red: pick(&roles.red)?,
            yellow: pick(&roles.yellow)?,
            dim_red: pick(&roles.dim_red)?,
            dim_yellow: pick(&roles.dim_yellow)?,
            faint_red: pick(&roles.faint_red)?,
            faint_yellow: pick(&roles.faint_yellow)?,
            glow: pick(&roles.glow)?,
        })
    }

    /// The colour of a solid disc.
    pub const fn disc(&self, disc: Disc) -> Color {
        match disc {
            Disc::Red => self.red,
            Disc::Yellow => self.yellow,
        }
    }

    /// The colour of a disc that is not in a winning line.
    pub const fn dim(&self, disc: Disc) -> Color {
        match disc {
            Disc::Red => self.dim_red,
            Disc::Yellow => self.dim_yellow,
        }
    }

    /// The colour of a label: dark on a disc that `is_bright`, and otherwise light.
    pub const fn text(&self, is_bright: bool) -> Color {
        if is_bright {
            self.hole
        } else {
            self.frame_text
        }
    }

    /// The colour of the preview of where a disc would land.
    pub const fn faint(&self, disc: Disc) -> Color {
        match disc {
            Disc::Red => self.faint_red,
            Disc::Yellow => self.faint_yellow,
        }
    }

    /// Whether this side's discs are diamonds rather than round.
    pub const fn is_diamond(&self, disc: Disc) -> bool {
        self.yellow_is_diamond && matches!(disc, Disc::Yellow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_coloured_theme_loads_at_every_depth() {
        for &theme in ThemeName::ALL {
            for colours in [Colours::Basic, Colours::Indexed, Colours::True] {
                let loads = Palette::new(theme, colours).is_some();
                assert_eq!(loads, theme != ThemeName::None, "{theme} {colours:?}");
            }
            assert!(Palette::new(theme, Colours::None).is_none());
        }
    }
}
