//! The help: the rules and the keys, led by the section for the screen on show.

use crate::app::Command;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::util::text;

/// Sections that start with `# `. Each line is a paragraph, or keys and their use with ` | ` between.
const TEXT: &str = include_str!("../../../assets/help.txt");
/// The widest that the text runs, for easy reading.
const MAX_WIDTH: usize = 74;
/// The width of the column of key names.
const KEY_WIDTH: usize = 15;

/// A section that the help can open on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Section {
    Rules,
    Game,
    PopOut,
    Review,
    Lesson,
    Puzzle,
    Analysis,
    History,
    Watch,
}

impl Section {
    /// Its heading in the text.
    const fn heading(self) -> &'static str {
        match self {
            Self::Rules => "The rules",
            Self::Game => "In a game",
            Self::PopOut => "In Pop Out",
            Self::Review => "In a review",
            Self::Lesson => "In a lesson",
            Self::Puzzle => "In a puzzle",
            Self::Analysis => "In an analysis",
            Self::History => "In the history",
            Self::Watch => "Watching a match",
        }
    }
}

/// One line on the screen: a heading or key names, and then plain words.
type HelpLine = (String, String);

/// The open help, and how far it is scrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Help {
    first: Section,
    scroll: usize,
}

impl Help {
    /// The keys that work while the help is open.
    pub(in crate::app) const KEY_HINTS: &[KeyHint] = &[
        (Command::Back, "back"),
        (Command::Previous, "scroll"),
        (Command::Quit, "quit"),
    ];
    /// The lines of the window that the border and the key hints take.
    const CHROME: u16 = 3;

    /// Opens with this section `first`. The others follow it.
    pub(in crate::app) const fn new(first: Section) -> Self {
        Self { first, scroll: 0 }
    }

    /// The whole text for a window this wide.
    pub fn lines(self, window_width: u16) -> Vec<HelpLine> {
        let width = usize::from(window_width).saturating_sub(4).min(MAX_WIDTH);
        let mut sections = Vec::from_iter(TEXT.split("# ").skip(1));
        sections.sort_by_key(|it| !it.starts_with(self.first.heading()));
        let lines = sections.into_iter().map(|it| section_lines(it, width));
        Vec::from_iter(lines).join(&HelpLine::default())
    }

    /// The first line on show in a window of this width and height.
    pub fn top(self, (width, height): (u16, u16)) -> usize {
        let room = usize::from(height.saturating_sub(Self::CHROME));
        self.scroll
            .min(self.lines(width).len().saturating_sub(room))
    }

    /// Scrolls, or closes the help and returns `None`.
    pub(in crate::app) fn handle(self, input: &Input, window: (u16, u16)) -> Option<Self> {
        let page = usize::from(window.1.saturating_sub(Self::CHROME + 1).max(1));
        let scroll = match input {
            Input::Command(Command::PageUp) => self.top(window).saturating_sub(page),
            Input::Command(Command::PageDown) => self.top(window) + page,
            Input::Command(Command::Previous) => self.top(window).saturating_sub(1),
            Input::Command(Command::Down | Command::Next) => self.top(window) + 1,
            Input::Command(Command::Home) => 0,
            Input::Command(Command::End) => usize::MAX,
            Input::Hover(_) => self.scroll,
            _ => return None,
        };
        Some(Self { scroll, ..self })
    }
}

/// The heading and the lines of one `section` of the text, set to `width`.
fn section_lines(section: &str, width: usize) -> Vec<HelpLine> {
    let mut source = section.trim_end().lines();
    let heading = source.next().unwrap_or_default().to_uppercase();
    let body = source.flat_map(|line| match line.split_once(" | ") {
        Some((keys, words)) => key_lines(keys, words, width),
        None => key_lines("", line, width),
    });
    Vec::from_iter([(heading, String::new())].into_iter().chain(body))
}

/// `words` beside any `keys`, or under keys that are too wide for their column.
fn key_lines(mut keys: &str, words: &str, width: usize) -> Vec<HelpLine> {
    let indent = if keys.is_empty() {
        0
    } else {
        KEY_WIDTH.min(width / 4 + 2).min(width)
    };
    let mut lines = Vec::new();
    if keys.chars().count() >= indent.max(1) {
        lines.push((std::mem::take(&mut keys).to_owned(), String::new()));
    }
    for words in text::wrap(words, width - indent) {
        lines.push((format!("{:indent$}", std::mem::take(&mut keys)), words));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Key, keys};

    #[test]
    fn every_character_that_is_a_command_is_listed() {
        let listed = TEXT.lines().filter_map(|line| line.split_once(" | "));
        let listed = Vec::from_iter(listed.flat_map(|(keys, _)| keys.split(' ')));
        // The capitals of y, n and q only stand in for them.
        for key in ('!'..='~').filter(|&it| !"YNQ".contains(it)) {
            let is_command = keys::command(Key::Char(key)).is_some();
            assert!(
                !is_command || listed.contains(&key.to_string().as_str()),
                "{key}"
            );
        }
    }
}
