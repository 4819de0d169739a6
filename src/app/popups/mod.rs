//! What opens over any screen, and takes its input until it is closed.

mod full_text;
mod help;
mod move_string;

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
pub use full_text::FullText;
pub use help::Help;
pub(super) use help::Section;
pub use move_string::MoveString;

/// Something of the screen's own that is shown in its place. The help can open over it.
#[derive(Clone, Debug)]
pub enum Popup {
    MoveString(MoveString),
    FullText(FullText),
}

impl Popup {
    /// Handles one input; `None` once the pop-up is closed.
    pub(super) fn handle(self, input: &Input, context: &mut Context) -> Option<Self> {
        match self {
            Self::MoveString(open) => open.handle(input, context).map(Self::MoveString),
            Self::FullText(open) => open.handle(input).map(Self::FullText),
        }
    }

    /// The keys that work while it is open.
    pub(super) const fn key_hints(&self) -> &'static [KeyHint] {
        match self {
            Self::MoveString(_) => MoveString::KEY_HINTS,
            Self::FullText(_) => FullText::KEY_HINTS,
        }
    }
}
