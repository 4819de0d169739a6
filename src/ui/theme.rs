//! A theme's colours, named by role, at the depth that the terminal has.

use std::collections::HashMap;
use std::sync::LazyLock;

use ratatui::style::Color;
use serde::Deserialize;

use super::terminal::{Blocks, Colours};
use crate::rules::Disc;
use crate::store::record::ThemeName;

/// For each theme, its colour for each role. A theme takes those that it lacks from the default one.
static THEMES: LazyLock<HashMap<String, HashMap<String, Shades>>> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/themes.toml")).unwrap_or_default());

/// One colour in true colour, in 256 and in 16.
#[derive(Deserialize)]
struct Shades(String, u8, String);

/// A theme's colours for one terminal. `assets/themes.toml` says what each is for.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// Whether the sides differ in shape too.
    yellow_is_diamond: bool,
    /// Whether there are too few colours for a dim or a faint one to show.
    pub is_coarse: bool,
    pub frame: Color,
    pub ground: Color,
    pub selection: Color,
    pub light: Color,
    pub hole: Color,
    red: Color,
    pub yellow: Color,
    dim: [Color; 2],
    ink: [Color; 2],
    pub red_banner: Color,
    pub coach: Color,
    pub good: Color,
    pub bad: Color,
}

impl Palette {
    /// The colours of `theme`; `None` where the theme or the terminal has none.
    pub fn new(theme: ThemeName, colours: Colours, blocks: Blocks) -> Option<Self> {
        let own = THEMES.get(theme.name())?;
        let usual = THEMES.get(ThemeName::Default.name())?;
        let pick = |role: &str| own.get(role).or(usual.get(role))?.at(colours);
        let is_console = blocks == Blocks::Halves;
        Some(Self {
            yellow_is_diamond: theme == ThemeName::ColourBlind,
            is_coarse: colours == Colours::Basic,
            // The Linux console has no bright backgrounds.
            frame: pick(if is_console { "selection" } else { "frame" })?,
            ground: pick("ground")?,
            selection: pick("selection")?,
            light: pick("light")?,
            hole: pick("hole")?,
            red: pick("red")?,
            yellow: pick("yellow")?,
            dim: [pick("dim_red")?, pick("dim_yellow")?],
            ink: [pick("ink_red")?, pick("ink_yellow")?],
            red_banner: pick("red_banner")?,
            coach: pick("coach")?,
            good: pick("good")?,
            bad: pick("bad")?,
        })
    }

    /// The colour of a solid disc.
    pub const fn disc(&self, disc: Disc) -> Color {
        [self.red, self.yellow][disc as usize]
    }

    /// The colour of a disc that is not in a winning line, and of a useless threat.
    pub const fn dim(&self, disc: Disc) -> Color {
        self.dim[disc as usize]
    }

    /// A side's colour on the terminal's own background, light or dark.
    pub const fn ink(&self, disc: Disc) -> Color {
        self.ink[disc as usize]
    }

    /// Whether this side's discs are diamonds rather than round.
    pub const fn is_diamond(&self, disc: Disc) -> bool {
        self.yellow_is_diamond && matches!(disc, Disc::Yellow)
    }
}

impl Shades {
    /// The shade for a terminal with so many `colours`.
    fn at(&self, colours: Colours) -> Option<Color> {
        match colours {
            Colours::None => None,
            Colours::Basic => self.2.parse().ok(),
            Colours::Indexed => Some(Color::Indexed(self.1)),
            Colours::True => self.0.parse().ok(),
        }
    }
}
