//! A game's move string, shown over its screen, to be copied or saved.

use super::Command;
use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use crate::notation;
use crate::rules::Game;
use crate::store::request::StoreRequest;

/// The game as it stood when the sheet was opened.
#[derive(Clone, Debug)]
pub struct MoveSheet(pub Game);

impl MoveSheet {
    /// The keys that work while it is open.
    pub(super) const KEY_HINTS: &[KeyHint] = &[
        (Command::Copy, "copy"),
        (Command::Export, "write file"),
        (Command::Back, "back"),
        (Command::Quit, "quit"),
    ];

    /// Copies or saves the moves; `None` once the sheet is closed.
    pub(super) fn handle(self, input: &Input, context: &mut Context) -> Option<Self> {
        match input {
            Input::Command(Command::Copy) => context.copy(notation::format(&self.0)),
            Input::Command(Command::Export) => context.send(StoreRequest::Export(self.0.clone())),
            Input::Hover(_) | Input::Click(_) => {}
            _ => return None,
        }
        Some(self)
    }
}
