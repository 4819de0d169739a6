//! A game's move string, shown over its screen, to be copied or saved.

use crate::app::Command;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::notation;
use crate::notation::reader::Export;
use crate::store::request::StoreRequest;

/// The game as it stood when the pop-up was opened.
#[derive(Clone, Debug)]
pub struct MoveString(pub Export);

impl MoveString {
    /// The keys that work while it is open.
    pub(in crate::app) const KEY_HINTS: &[KeyHint] = &[
        (Command::Copy, "copy"),
        (Command::Export, "write file"),
        (Command::Back, "back"),
        (Command::Quit, "quit"),
    ];

    /// Copies or saves the moves; `None` once the pop-up is closed.
    pub(in crate::app) fn handle(self, input: &Input, context: &mut Context) -> Option<Self> {
        match input {
            Input::Command(Command::Copy) => context.copy(notation::format(&self.0.game)),
            Input::Command(Command::Export) => context.send(StoreRequest::Export(self.0.clone())),
            Input::Hover(_) | Input::Click(_) => {}
            _ => return None,
        }
        Some(self)
    }
}
