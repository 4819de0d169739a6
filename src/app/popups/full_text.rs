//! All of the coach's words, a page at a time, for a window that cuts them short.

use crate::app::Command;
use crate::app::event::Input;
use crate::app::keys::KeyHint;

/// How many pages have been turned. Only the view knows how many there are.
#[derive(Clone, Copy, Debug, Default)]
pub struct FullText(isize);

impl FullText {
    /// The keys that work while it is open.
    pub(super) const KEY_HINTS: &[KeyHint] = &[
        (Command::Back, "back"),
        (Command::Previous, "page"),
        (Command::Quit, "quit"),
    ];

    /// Which of so many `pages` is on show, counted from 0. The first follows the last.
    pub fn page(self, pages: usize) -> usize {
        self.0.rem_euclid(pages.max(1) as isize) as usize
    }

    /// Turns the page; `None` once the pop-up is closed.
    pub(super) const fn handle(self, input: &Input) -> Option<Self> {
        match input {
            Input::Command(Command::Previous | Command::PageUp) => Some(Self(self.0 - 1)),
            Input::Command(Command::Down | Command::Next | Command::PageDown) => {
                Some(Self(self.0 + 1))
            }
            Input::Hover(_) => Some(self),
            _ => None,
        }
    }
}
