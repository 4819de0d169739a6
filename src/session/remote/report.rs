//! What a networked series tells its front end, and the words for it.

use crate::net::protocol::PeerAction;
use crate::util::text::sentence;

/// Asked when the friend wants a move back.
pub const TAKE_BACK: &str = "Allow a take-back?";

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

/// What the series wants of the player at this keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Column,
    /// A yes or a no to the friend's request for a take-back.
    Consent,
    /// A yes or a no to another game.
    Rematch,
}

/// Something that has happened to the series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The host's port is open.
    Listening,
    Link(Status),
    /// There is a new game to set out: the one in hand when the players meet, or a rematch.
    Game,
    /// The player at this keyboard did this.
    Own(PeerAction),
    Friend(PeerAction),
}

impl News {
    /// Whether the board or the result is now another.
    pub const fn changes_game(&self) -> bool {
        match self {
            Self::Own(act) | Self::Friend(act) => {
                matches!(
                    act,
                    PeerAction::Move(_) | PeerAction::Resign | PeerAction::Accept
                )
            }
            Self::Game => true,
            Self::Listening | Self::Link(_) => false,
        }
    }

    /// The words for an offer or its answer, which the board cannot show.
    pub const fn remark(&self) -> Option<&'static str> {
        Some(match self {
            Self::Own(PeerAction::TakeBack) => "You asked to take your move back.",
            Self::Own(PeerAction::Accept) => "Your friend's move is taken back.",
            Self::Own(PeerAction::Rematch) => "You asked for a rematch.",
            Self::Friend(PeerAction::TakeBack) => "Your friend asks to take a move back.",
            Self::Friend(PeerAction::Accept) => "Your friend agreed to the take-back.",
            Self::Friend(PeerAction::Decline) => "Your friend declined the take-back.",
            Self::Friend(PeerAction::Rematch) => "Friend wants a rematch.",
            _ => return None,
        })
    }
}
