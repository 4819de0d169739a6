//! What a network game reports: its events, and the state of the link with the words for it.

use super::protocol::{PeerAction, Role};
use crate::session::Change;
use crate::util::text::sentence;

/// Something that has happened in a network game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// The host's port is open.
    Listening,
    Status(Status),
    /// The players have met. A guest's session is now the host's, which may not `continue` its own.
    Met {
        continues: bool,
    },
    /// The player in this role did this, with this change to the session.
    Applied(Role, PeerAction, Change),
    /// The side to move has lost on time.
    TimedOut,
}

/// The state of the link. Any text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The two players have not met yet.
    Waiting,
    Connected,
    /// The connection is gone, with the reason if it was ended on purpose. Another may come.
    Lost(Option<String>),
    /// The friend said goodbye.
    Left,
    /// The link has stopped for good; the text says why.
    Failed(String),
}

impl Status {
    /// The words for it.
    pub fn sentence(&self) -> String {
        match self {
            Self::Waiting => "Waiting for your friend.".to_owned(),
            Self::Connected => "Connected to your friend.".to_owned(),
            Self::Lost(None) => "The link is lost. Waiting for it.".to_owned(),
            Self::Lost(Some(why)) => format!("{} The game is kept.", sentence(why)),
            Self::Left => "Your friend has left.".to_owned(),
            Self::Failed(why) => sentence(why),
        }
    }
}
