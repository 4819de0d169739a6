//! Yes-or-no questions, which every screen asks in the same way.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Target};

/// An answer, or while a question is open, the one that Enter would give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

impl Answer {
    /// The keys that answer.
    pub(super) const KEY_HINTS: &[KeyHint] = &[(Command::Yes, "yes"), (Command::No, "no")];

    /// Moves the selection, or returns the answer that `input` gives. Esc means no.
    pub(super) fn handle(&mut self, input: &Input, context: &mut Context) -> Option<Self> {
        use Command as C;
        match input {
            Input::Command(C::Yes) => return Some(Self::Yes),
            Input::Command(C::No | C::Back) => return Some(Self::No),
            Input::Command(C::Enter | C::Space) => return Some(*self),
            Input::Command(C::Left | C::Previous | C::Home)
            | Input::Hover(Target::Command(C::Yes)) => *self = Self::Yes,
            Input::Command(C::Right | C::Down | C::End) | Input::Hover(Target::Command(C::No)) => {
                *self = Self::No;
            }
            Input::Command(C::Next) if *self == Self::Yes => *self = Self::No,
            Input::Command(C::Next) => *self = Self::Yes,
            Input::Hover(_) => {}
            _ => context.refuse("press y for yes, or n for no"),
        }
        None
    }
}
