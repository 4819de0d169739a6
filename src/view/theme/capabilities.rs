//! What the terminal can show, according to its environment variables.

/// How many colours may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    /// The 16 named ones.
    Basic,
    /// The table of 256.
    Indexed,
    True,
}

/// The colours and characters that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub colours: Colours,
    /// Whether characters beyond ASCII may be drawn.
    pub unicode: bool,
}

impl Capabilities {
    /// Reads the usual variables through `variable`; an empty one counts as unset.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let read = |name: &str| {
            let value = variable(name).filter(|value| !value.is_empty());
            value.map(|value| value.to_lowercase())
        };
        let has = |name, part| read(name).is_some_and(|value| value.contains(part));
        let colours = if read("NO_COLOR").is_some() {
            Colours::None
        } else if has("COLORTERM", "truecolor") || has("COLORTERM", "24bit") {
            Colours::True
        } else if has("TERM", "256") || has("TERM", "direct") || cfg!(windows) {
            Colours::Indexed
        } else {
            Colours::Basic
        };
        // No locale at all is the C locale, except on Windows, which does not use them.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(read);
        let unicode = locale.map_or(cfg!(windows), |name| name.replace('-', "").contains("utf8"));
        Self { colours, unicode }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn detect(pairs: &[(&str, &str)]) -> Capabilities {
        Capabilities::detect(|name| Some(pairs.iter().find(|pair| pair.0 == name)?.1.to_owned()))
    }

    #[test]
    fn colours_follow_the_environment() {
        let true_colour = ("COLORTERM", "truecolor");
        assert_eq!(detect(&[("TERM", "xterm")]).colours, Colours::Basic);
        assert_eq!(
            detect(&[("TERM", "tmux-256color")]).colours,
            Colours::Indexed
        );
        assert_eq!(
            detect(&[true_colour, ("NO_COLOR", "")]).colours,
            Colours::True
        );
        assert_eq!(
            detect(&[true_colour, ("NO_COLOR", "1")]).colours,
            Colours::None
        );
    }

    #[test]
    fn the_strongest_locale_variable_decides() {
        assert!(detect(&[("LANG", "en_GB.utf8")]).unicode);
        assert!(!detect(&[("LANG", "C.UTF-8"), ("LC_ALL", "C")]).unicode);
        assert!(!detect(&[]).unicode);
    }
}
