//! What the terminal can show: its colours, its characters and their shape, and pictures.

/// Parts of a `TERM` that draws the mosaic characters itself, whatever its font.
const MOSAIC_TERMS: &[&str] = &["kitty", "foot", "wezterm", "ghostty"];
/// The first version of VTE that does.
const MOSAIC_VTE: u32 = 6000;

/// Parts of any other `TERM` that has 256 colours or more, as all of those do.
const INDEXED_TERMS: &[&str] = &[
    "256",
    "direct",
    "truecolor",
    "alacritty",
    "contour",
    "iterm",
    "konsole",
    "mintty",
    "vte",
    "gnome",
];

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

/// Which block characters a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    /// The half blocks alone, as on the Linux console.
    Halves,
    /// The eighth and quarter blocks too.
    Eighths,
    /// Sextants and slanted edges too.
    Mosaic,
}

/// The colours and characters that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    pub colours: Colours,
    /// Whether characters beyond ASCII may be drawn.
    pub unicode: bool,
    pub blocks: Blocks,
    /// A character's height over its width.
    pub aspect: f32,
    /// Whether it has said that it can show real pixels.
    pub pictures: bool,
}

impl Capabilities {
    /// Reads the usual variables through `variable`; an empty one counts as unset.
    /// `encoding` is asked for the locale's encoding only where the locale's name leaves it out.
    pub fn detect(
        variable: impl Fn(&str) -> Option<String>,
        encoding: impl FnOnce() -> Option<String>,
    ) -> Self {
        let read = |name: &str| {
            let value = variable(name).filter(|value| !value.is_empty());
            value.map(|value| value.to_lowercase())
        };
        // No locale at all is the C locale, except on Windows, which does not use them.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(read);
        let unicode = locale.map_or(cfg!(windows), |name| is_utf8(&name, encoding));
        Self {
            colours: colours(read),
            unicode,
            blocks: blocks(read),
            aspect: 2.0,
            pictures: false,
        }
    }

    /// Takes the shape of a character from its size in pixels, unless that fits no real font.
    #[must_use]
    pub fn with_cell(self, (width, height): (u16, u16)) -> Self {
        match f32::from(height) / f32::from(width) {
            aspect @ 1.5..=3.0 => Self { aspect, ..self },
            _ => self,
        }
    }
}

/// The colours that the variables, which `read` gives in lower case, speak of.
fn colours(read: impl Fn(&str) -> Option<String>) -> Colours {
    let has = |name, part| read(name).is_some_and(|value| value.contains(part));
    let mut indexed = MOSAIC_TERMS.iter().chain(INDEXED_TERMS);
    if read("NO_COLOR").is_some() {
        Colours::None
    } else if read("STY").is_some() {
        // GNU screen inherits COLORTERM, and before version 5 cannot show what that promises.
        Colours::Indexed
    } else if has("COLORTERM", "truecolor") || has("COLORTERM", "24bit") {
        Colours::True
    } else if read("TERM").is_some_and(|term| is_monochrome(&term)) {
        Colours::None
    } else if indexed.any(|part| has("TERM", part)) || cfg!(windows) {
        Colours::Indexed
    } else {
        Colours::Basic
    }
}

/// The blocks that those variables speak of. Inside tmux or screen they may be another terminal's.
fn blocks(read: impl Fn(&str) -> Option<String>) -> Blocks {
    let term = read("TERM").unwrap_or_default();
    let is_vte = term.starts_with("xterm")
        && read("XTERM_VERSION").is_none()
        && read("VTE_VERSION").and_then(|it| it.parse().ok()) >= Some(MOSAIC_VTE);
    match is_vte || MOSAIC_TERMS.iter().any(|part| term.contains(part)) {
        _ if term.starts_with("linux") => Blocks::Halves,
        true if read("TMUX").or(read("STY")).is_none() => Blocks::Mosaic,
        _ => Blocks::Eighths,
    }
}

/// Whether `term` is one of DEC's terminals, such as `vt100`, or is marked as having no colour.
fn is_monochrome(term: &str) -> bool {
    let mut parts = term.split('-');
    let model = parts.next().and_then(|name| name.strip_prefix("vt"));
    model.is_some_and(|number| number.parse::<u16>().is_ok())
        || parts.any(|part| matches!(part, "m" | "mono"))
}

/// Whether the locale of this lower-case `name` is in UTF-8.
fn is_utf8(name: &str, encoding: impl FnOnce() -> Option<String>) -> bool {
    let says_so = |text: &str| text.replace('-', "").contains("utf8");
    if says_so(name) || name.contains('.') || matches!(name, "c" | "posix") {
        return says_so(name);
    }
    // A locale that is not installed here, as over SSH, is reported as ASCII. UTF-8 is the likeliest.
    let is_unknown = |text: &str| text.starts_with("ansi") || text.contains("ascii");
    let encoding = encoding().map(|text| text.to_lowercase());
    encoding.is_none_or(|text| says_so(&text) || is_unknown(&text))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn detect(pairs: &[(&str, &str)]) -> Capabilities {
        Capabilities::detect(
            |name| Some(pairs.iter().find(|pair| pair.0 == name)?.1.to_owned()),
            || None,
        )
    }

    #[test]
    fn a_terminal_is_known_by_its_name_alone() {
        for (terms, colours) in [
            (
                "xterm-kitty alacritty foot wezterm xterm-ghostty vte",
                Colours::Indexed,
            ),
            ("linux screen ansi", Colours::Basic),
            ("vt100 vt220 vt100-am xterm-mono linux-m", Colours::None),
        ] {
            for term in terms.split(' ') {
                assert_eq!(detect(&[("TERM", term)]).colours, colours, "{term}");
            }
        }
    }

    #[test]
    fn the_system_names_the_encoding_that_a_locale_leaves_out() {
        let answer = |text: &'static str| move || Some(text.to_owned());
        assert!(is_utf8("en_in", answer("UTF-8\n")));
        assert!(is_utf8("en_in", answer("ANSI_X3.4-1968\n")));
        assert!(!is_utf8("en_us", answer("ISO-8859-1\n")));
        assert!(!is_utf8("ru_ru.koi8-r", || None));
    }

    #[test]
    fn colours_follow_the_environment() {
        let true_colour = ("COLORTERM", "truecolor");
        assert_eq!(
            detect(&[true_colour, ("STY", "7.pts-0")]).colours,
            Colours::Indexed
        );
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
