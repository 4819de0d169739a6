//! The statistics screen.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Screen, mark};
use crate::store::record::Statistics;
use crate::store::request::StoreRequest;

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
        context.send(StoreRequest::Count);
        Screen::Stats(Self::default())
    }

    /// Moves the mark, or goes back to the menu.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        use Command as C;
        let rows = self.counted.as_ref().map_or(0, |all| all.rows().len());
        let moved = mark::moved(input, self.selected, rows);
        self.selected = moved.unwrap_or(self.selected);
        match *input {
            Input::Command(C::Back | C::Enter | C::Space) => return Screen::default(),
            _ if moved.is_some() => {}
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse("Esc leads to the menu"),
        }
        Screen::Stats(self)
    }
}
