//! The statistics screen.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Screen, Step, Target};
use crate::record::{Errand, Statistics};

/// The figures, and the marked row.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// `None` until the store has counted.
    pub counted: Option<Statistics>,
    pub selected: usize,
}

impl Stats {
    /// The keys that work here.
    pub(super) const KEY_HINTS: &[KeyHint] = &[
        (Command::Back, "menu"),
        (Command::Previous, "move"),
        (Command::Help, "help"),
        (Command::Quit, "quit"),
    ];

    /// Opens the screen at once, and asks for its figures.
    pub(super) fn open(context: &mut Context) -> Screen {
        context.send(Errand::Count);
        Screen::Stats(Self::default())
    }

    /// Moves the mark, or goes back to the menu.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        use Command as C;
        let rows = self.counted.as_ref().map_or(0, |all| all.rows().len());
        let last = rows.saturating_sub(1);
        match *input {
            Input::Command(C::Back | C::Enter | C::Space) => return Screen::default(),
            Input::Command(C::Previous) => {
                self.selected = Step::Back.within(self.selected, 0, last)
            }
            Input::Command(C::Down | C::Next) => {
                self.selected = Step::Forward.within(self.selected, 0, last);
            }
            Input::Command(C::Home) => self.selected = 0,
            Input::Command(C::End) => self.selected = last,
            Input::Click(Target::Entry(index)) => self.selected = index.min(last),
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse("Esc leads to the menu"),
        }
        Screen::Stats(self)
    }
}
