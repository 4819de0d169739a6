//! The shape of the terminal's characters, and which blocks its font has.

use ratatui::backend::WindowSize;

/// What decides how a round figure is built from characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// A character's height over its width.
    pub aspect: f32,
    /// Whether it has the eighth and quarter blocks, as well as the half blocks.
    pub has_eighths: bool,
}

impl Font {
    /// What is assumed of a terminal that says nothing.
    pub const USUAL: Self = Self {
        aspect: 2.0,
        has_eighths: true,
    };

    /// The font of the terminal that `TERM` calls `term`, and that reports `window`.
    pub fn detect(term: &str, window: Option<WindowSize>) -> Self {
        Self {
            aspect: window.and_then(aspect).unwrap_or(Self::USUAL.aspect),
            has_eighths: !term.starts_with("linux"),
        }
    }
}

/// A character's height over its width, unless the report is empty or fits no real font.
fn aspect(window: WindowSize) -> Option<f32> {
    // Rounding down drops the border that some terminals count in.
    let width = (window.pixels.width).checked_div(window.columns_rows.width)?;
    let height = (window.pixels.height).checked_div(window.columns_rows.height)?;
    Some(f32::from(height) / f32::from(width)).filter(|it| (1.5..=3.0).contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_believable_report_sets_the_aspect() {
        let detect = |characters: (u16, u16), pixels: (u16, u16)| {
            let window = WindowSize {
                columns_rows: characters.into(),
                pixels: pixels.into(),
            };
            Font::detect("xterm", Some(window)).aspect
        };
        assert_eq!(detect((80, 24), (644, 436)), 2.25);
        assert_eq!(detect((80, 24), (0, 0)), 2.0);
        assert_eq!(detect((0, 0), (640, 432)), 2.0);
        assert_eq!(detect((80, 24), (80, 24)), 2.0);
    }

    #[test]
    fn the_linux_console_has_only_half_blocks() {
        assert!(!Font::detect("linux", None).has_eighths);
        assert_eq!(Font::detect("xterm-256color", None), Font::USUAL);
    }
}
