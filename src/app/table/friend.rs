//! The table in a game against a friend. It only shows the series, which the context holds.

use std::time::Duration;

use super::{Doubt, Table};
use crate::app::context::Context;
use crate::app::keys::KeyHint;
use crate::app::{Answer, Command};
use crate::session::remote::{Need, Remote};

/// How long a question from the friend ignores the keys that drop, which were meant for the board.
const SURPRISE: Duration = Duration::from_millis(400);

impl Table {
    /// The keys that matter during a game against a friend.
    pub(super) const FRIEND_HINTS: &[KeyHint] = &[
        (Command::Right, "move"),
        (Command::Enter, "drop"),
        (Command::Undo, "undo"),
        (Command::Resign, "resign"),
        (Command::Back, "leave"),
        (Command::Help, "help"),
        (Command::Quit, "quit"),
    ];

    /// Catches up with the series: lets a new disc fall, and puts or withdraws the friend's question.
    pub(in crate::app) fn mirror(&mut self, remote: &Remote, context: &Context) {
        let (old, new) = (self.session.game().moves(), remote.session().game());
        if new.moves().len() > old.len() {
            self.hand.let_fall(new, context);
        } else if new.moves() != old {
            self.hand.land();
            self.hand.cursor.follow(new);
        }
        self.session.clone_from(remote.session());
        self.doubt = match (self.doubt, remote.need() == Some(Need::Consent)) {
            _ if self.session.is_over() => None,
            (None, true) => Some((Doubt::TakeBack(context.now + SURPRISE), Answer::Yes)),
            (Some((Doubt::TakeBack(_), _)), false) => None,
            (doubt, _) => doubt,
        };
    }
}
