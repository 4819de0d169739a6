//! The screen that waits for a friend.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Exit, Screen};
use crate::net::protocol::Role;
use crate::session::Refusal;
use crate::session::remote::Remote;

/// The wait for the two players to meet.
#[derive(Clone, Debug)]
pub struct Meeting {
    role: Role,
    /// The screen that asked for it; `None` where the command line did.
    back: Option<Box<Screen>>,
}

impl Meeting {
    /// The keys that work while waiting.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let mut hints = Vec::from_iter((self.role == Role::Host).then_some((C::Copy, "copy")));
        hints.extend([(C::Back, "back"), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// Opens the link of `remote`, and waits. A failure leads `back`, or else ends the program.
    pub(super) fn open(remote: Remote, back: Option<Screen>, context: &mut Context) -> Screen {
        let role = remote.endpoint().role;
        context.open_link(remote);
        let back = back.map(Box::new);
        Screen::Meeting(Self { role, back })
    }

    /// Copies the guest's command, or gives up the wait.
    pub(super) fn handle(self, input: &Input, context: &mut Context) -> Screen {
        let command = context
            .friend
            .as_ref()
            .and_then(|it| it.remote.invitation());
        match (input, command) {
            (Input::Command(Command::Back), _) => return *self.back.unwrap_or_default(),
            (Input::Command(Command::Copy), Some(command)) => context.copy(command),
            (Input::Hover(_), _) => {}
            _ => context.refuse(Refusal::NotMet),
        }
        Screen::Meeting(self)
    }

    /// Says why the players did not meet, on the screen before or else as the program's last word.
    pub(super) fn fail(self, why: String, context: &mut Context) -> Screen {
        let Some(back) = self.back else {
            context.exit = Some(Exit::Failed(why));
            return Screen::Meeting(self);
        };
        context.refuse(why);
        *back
    }
}
