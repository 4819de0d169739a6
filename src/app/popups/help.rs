//! The help: the rules and the keys, over whichever screen is on show.

use crate::app::Command;
use crate::app::event::Input;
use crate::app::keys::{BINDINGS, KeyHint};
use crate::util::text;

/// How to play, a paragraph a line.
const RULES: &str = include_str!("../../../assets/rules.txt");
/// The widest that the text runs, for easy reading.
const MAX_WIDTH: usize = 74;
/// The width of the column of key names.
const KEY_WIDTH: usize = 15;

/// The open help, and how far it is scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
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

    /// The whole text for a window this wide, as the key names and the words of each line.
    pub fn lines(window_width: u16) -> Vec<(String, String)> {
        let width = usize::from(window_width).saturating_sub(4).min(MAX_WIDTH);
        let rules = RULES
            .lines()
            .chain([""])
            .flat_map(|line| text::wrap(line, width));
        let mut lines: Vec<_> = rules.map(|line| (String::new(), line)).collect();
        let indent = KEY_WIDTH.min(width / 2);
        for binding in BINDINGS {
            let mut label = binding.label;
            if label.chars().count() >= indent {
                lines.push((std::mem::take(&mut label).to_owned(), String::new()));
            }
            for words in text::wrap(binding.help, width - indent) {
                lines.push((format!("{:indent$}", std::mem::take(&mut label)), words));
            }
        }
        lines
    }

    /// The first line on show in a window of this width and height.
    pub fn top(self, (width, height): (u16, u16)) -> usize {
        let room = usize::from(height.saturating_sub(Self::CHROME));
        self.scroll
            .min(Self::lines(width).len().saturating_sub(room))
    }

    /// Scrolls, or closes the help and returns `None`.
    pub(in crate::app) fn handle(self, input: &Input, window: (u16, u16)) -> Option<Self> {
        let scroll = match input {
            Input::Command(Command::Previous) => self.top(window).saturating_sub(1),
            Input::Command(Command::Down | Command::Next) => self.top(window) + 1,
            Input::Command(Command::Home) => 0,
            Input::Command(Command::End) => usize::MAX,
            Input::Hover(_) => self.scroll,
            _ => return None,
        };
        Some(Self { scroll })
    }
}
