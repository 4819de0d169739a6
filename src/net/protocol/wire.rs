//! Messages as lines of JSON, and the checks on a line from a peer.

use serde::{Deserialize, Serialize};

use super::message::{
    Hello, Message, Offer, PeerAction, Reason, Role, Stamp, StampedAction, State, Wins,
};
use crate::rules::{Column, Game, Move, Shape};
use crate::session::ending;
use crate::session::json::{self, JsonClocks, JsonMove};
use crate::util::text::printable;

/// The one version that this program speaks.
pub const VERSION: u64 = 2;
/// The most characters that are kept of any text that comes from a peer.
const TEXT_CHARS: usize = 160;

/// Why a line is no message. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(
        "a message of protocol version {0}, where version {VERSION} is spoken: update the older connect_four"
    )]
    Version(u64),
    #[error("a malformed message ({0})")]
    Malformed(String),
}

impl Fault {
    /// A malformed message. The `cause` may quote the peer, so it is cut short and cleaned.
    pub fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(printable(&cause.to_string(), TEXT_CHARS / 2))
    }

    /// The last line to send to the peer at fault.
    pub fn reply(&self) -> Message {
        let reason = match self {
            Self::Version(_) => Reason::Version,
            Self::Malformed(_) => Reason::Protocol,
        };
        Message::error(reason, self)
    }
}

/// The one field that every version will have in the same place.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u64>,
}

/// A message field for field, with nothing checked but the types.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Line {
    Hello {
        version: u64,
        #[serde(flatten)]
        hello: Hello,
    },
    State(StateLine),
    Move {
        #[serde(flatten)]
        at: Stamp,
        column: usize,
    },
    Pop {
        #[serde(flatten)]
        at: Stamp,
        column: usize,
    },
    Tie(Stamp),
    Resign(Stamp),
    TakeBack(Stamp),
    Accept(Stamp),
    Decline(Stamp),
    Rematch(Stamp),
    Ping,
    Bye {
        finished: u32,
    },
    Error {
        #[serde(default)]
        version: u64,
        reason: Reason,
        text: String,
    },
}

/// The fields of a `state` message.
#[derive(Serialize, Deserialize)]
struct StateLine {
    columns: usize,
    rows: usize,
    connect: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    game: u32,
    takebacks: u32,
    moves: Vec<JsonMove>,
    resigned: Option<Role>,
    offer: Option<Offer>,
    score: Wins,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<JsonClocks>,
}

/// The line for `message`, with its line feed.
pub fn encode(message: &Message) -> String {
    // Only a map with keys that are not strings could fail, and there is none.
    serde_json::to_string(&Line::from(message)).unwrap_or_default() + "\n"
}

/// Reads one line. The version is looked at first, since another may have other fields.
pub fn decode(line: &str) -> Result<Message, Fault> {
    if !line.trim_start().starts_with('{') {
        return Err(Fault::malformed("it is not a JSON object"));
    }
    let Versioned { version } = serde_json::from_str(line).map_err(Fault::malformed)?;
    if let Some(other) = version.filter(|&version| version != VERSION) {
        return Err(Fault::Version(other));
    }
    let line: Line = serde_json::from_str(line).map_err(Fault::malformed)?;
    line.checked().map_err(Fault::malformed)
}

impl Line {
    /// Puts each value through the constructor of its type.
    fn checked(self) -> anyhow::Result<Message> {
        let stamped = |at, act| Message::StampedAction(StampedAction { at, act });
        let played = |at, played| stamped(at, PeerAction::Move(played));
        Ok(match self {
            Self::Hello { hello, .. } => Message::Hello(hello),
            Self::State(state) => Message::State(Box::new(state.checked()?)),
            Self::Move { at, column } => played(at, Move::Drop(Column::new(column)?)),
            Self::Pop { at, column } => played(at, Move::Pop(Column::new(column)?)),
            Self::Tie(at) => played(at, Move::Tie),
            Self::Resign(at) => stamped(at, PeerAction::Resign),
            Self::TakeBack(at) => stamped(at, PeerAction::TakeBack),
            Self::Accept(at) => stamped(at, PeerAction::Accept),
            Self::Decline(at) => stamped(at, PeerAction::Decline),
            Self::Rematch(at) => stamped(at, PeerAction::Rematch),
            Self::Ping => Message::Ping,
            Self::Bye { finished } => Message::Bye { finished },
            Self::Error { reason, text, .. } => {
                Message::error(reason, printable(&text, TEXT_CHARS))
            }
        })
    }
}

impl From<&Message> for Line {
    /// Spells each value as the wire has it.
    fn from(message: &Message) -> Self {
        match *message {
            Message::Hello(ref hello) => Self::Hello {
                version: VERSION,
                hello: hello.clone(),
            },
            Message::State(ref state) => Self::State((&**state).into()),
            Message::StampedAction(StampedAction { at, act }) => match act {
                PeerAction::Move(Move::Drop(column)) => Self::Move {
                    at,
                    column: column.number(),
                },
                PeerAction::Move(Move::Pop(column)) => Self::Pop {
                    at,
                    column: column.number(),
                },
                PeerAction::Move(Move::Tie) => Self::Tie(at),
                PeerAction::Resign => Self::Resign(at),
                PeerAction::TakeBack => Self::TakeBack(at),
                PeerAction::Accept => Self::Accept(at),
                PeerAction::Decline => Self::Decline(at),
                PeerAction::Rematch => Self::Rematch(at),
            },
            Message::Ping => Self::Ping,
            Message::Bye { finished } => Self::Bye { finished },
            Message::Error { reason, ref text } => Self::Error {
                version: VERSION,
                reason,
                text: text.clone(),
            },
        }
    }
}

impl StateLine {
    /// Replays the moves through the rules, and refuses what no series can come to.
    fn checked(self) -> anyhow::Result<State> {
        let shape = Shape::new(self.columns, self.rows, self.connect)?;
        let mut game = Game::new(json::with_rules_field(shape, self.rules)?);
        for (number, played) in (1..).zip(&self.moves) {
            let played = game.play(played.read(shape)?);
            played.map_err(|cause| anyhow::anyhow!("move {number}: {cause}"))?;
        }
        let clocks = self.clock.map(JsonClocks::read).transpose()?;
        let ended = ending(&game, None, clocks).is_some();
        let resigned = self.resigned.is_some();
        let is_rematch = |offer| matches!(offer, Offer::Rematch(_));
        let offer_fits = (self.offer).is_none_or(|offer| is_rematch(offer) == (ended || resigned));
        anyhow::ensure!(self.game > 0, "games are numbered from 1");
        anyhow::ensure!(!(ended && resigned), "a finished game was resigned");
        anyhow::ensure!(offer_fits, "the offer does not fit the game");
        Ok(State {
            number: self.game,
            takebacks: self.takebacks,
            game,
            resigned: self.resigned,
            offer: self.offer,
            score: self.score,
            clocks,
        })
    }
}

impl From<&State> for StateLine {
    /// The board goes as its size and its moves.
    fn from(state: &State) -> Self {
        let (shape, moves) = (state.game.shape(), state.game.moves());
        Self {
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            rules: json::rules_field(shape),
            game: state.number,
            takebacks: state.takebacks,
            moves: moves.iter().map(|&played| played.into()).collect(),
            resigned: state.resigned,
            offer: state.offer,
            score: state.score,
            clock: state.clocks.map(Into::into),
        }
    }
}
