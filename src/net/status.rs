//! The state of the link to the friend, and the words for it.

use crate::util::text::sentence;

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
