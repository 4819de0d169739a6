//! What the two sides can say to each other.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::rules::{Disc, Ending, Game, Move};
use crate::session::{ClockReading, Terms, ending};

/// Which end of the link a player is at. It stays the same while the colours swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Guest,
}

impl Role {
    /// The far end.
    pub const fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }

    /// Says that this end has closed the connection because the far end sent `what`.
    pub fn describe_rejection(self, what: impl Display) -> String {
        let peer = self.other();
        format!("the {peer} sent {what}, so the connection was ended")
    }

    /// Says that this end has closed the connection, and quotes the `text` that it gave as the cause.
    pub fn describe_error(self, text: &str) -> String {
        format!("the {self} ended the connection over \"{text}\"")
    }

    /// This player's colour in the game of that `number`: the host is Red in the odd ones.
    pub const fn colour(self, number: u32) -> Disc {
        match (self, number % 2) {
            (Self::Host, 1) | (Self::Guest, 0) => Disc::Red,
            _ => Disc::Yellow,
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Host => "host",
            Self::Guest => "guest",
        })
    }
}

/// One line on the wire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Hello(Hello),
    /// The host's copy of the series.
    State(Box<State>),
    /// What the guest asks the host to do.
    StampedAction(StampedAction),
    /// Shows that a quiet link is alive.
    Ping,
    /// The sender is leaving, or has heard that the other side is.
    Bye {
        /// The number of the last game whose result the sender has seen; 0 for none.
        finished: u32,
    },
    /// The last line of a connection that the sender is ending. The text is safe to show.
    Error {
        reason: Reason,
        text: String,
    },
}

impl Message {
    /// The last line of a connection that is ended for `reason`.
    pub fn error(reason: Reason, text: impl Display) -> Self {
        let text = text.to_string();
        Self::Error { reason, text }
    }
}

/// Each side's first line, which is not encrypted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// Its half of the key exchange, in base64.
    pub key: String,
    /// Names the guest, on each connection of one run. It is never shown, and a host has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub token: String,
}

/// Why a connection is ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Version,
    /// The game has its two players.
    Busy,
    /// A message broke the protocol or the rules. A reason that is not known counts as this.
    #[serde(other)]
    Protocol,
}

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeerAction {
    Move(Move),
    Resign,
    /// Asks to take back one's own last move, and any reply to it.
    TakeBack,
    Accept,
    Decline,
    /// Asks for another game, or agrees to one.
    Rematch,
}

/// Names a position in a series. No two have the same stamp, and later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp {
    /// The game's number, from 1.
    pub game: u32,
    /// How many take-backs this game has had.
    pub takebacks: u32,
    /// How many moves have been made.
    pub ply: usize,
}

/// An action and the position that it was meant for, which makes it harmless to send twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StampedAction {
    pub at: Stamp,
    pub act: PeerAction,
}

/// A request that needs both players, and who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "by", rename_all = "lowercase")]
pub enum Offer {
    Rematch(Role),
    TakeBack(Role),
    /// This player's take-back was declined, and may not be asked again before the next move.
    Declined(Role),
}

/// The results of the games before the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    pub host: u32,
    pub guest: u32,
    pub ties: u32,
}

/// The whole of a series, which is all that a guest needs to join it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The game's number, from 1.
    pub number: u32,
    pub takebacks: u32,
    pub game: Game,
    pub resigned: Option<Role>,
    pub offer: Option<Offer>,
    pub score: Wins,
    pub clocks: Option<ClockReading>,
}

impl State {
    /// The board and the clock.
    pub fn terms(&self) -> Terms {
        Terms::of(&self.game, self.clocks)
    }

    /// The colour of the player who resigned, if one did.
    pub fn resigned_side(&self) -> Option<Disc> {
        self.resigned.map(|loser| loser.colour(self.number))
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        ending(&self.game, self.resigned_side(), self.clocks)
    }
}
