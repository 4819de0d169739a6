//! What passes between the pure half of network play and the sockets.

use super::{Address, Code, Message, Role};
use crate::session::Name;

/// One end of a network game: its role, the host's address, the code and its player's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub role: Role,
    /// Where the host listens, or where the guest dials. A guest with none searches the local network.
    pub address: Option<Address>,
    pub code: Code,
    pub name: Option<Name>,
}

/// What the link reports. Any text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The host's port is open at `bound`, and a guest should dial `public`.
    Listening { bound: Address, public: Address },
    /// A connection has passed the handshake, and takes the place of any before it. With the peer's name.
    Up(Option<Name>),
    /// The peer sent a state, an action or a goodbye.
    Heard(Message),
    /// The connection is gone, for the reason given if it was ended on purpose. Another may come.
    Down(Option<String>),
    /// The link has stopped for good. The text says why, and what to try.
    Failed(String),
}

/// What the link is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkCommand {
    /// Send this if there is a connection. The series sends again what matters on the next one.
    Send(Message),
    /// End the connection, and tell the peer this reason. A guest does not dial again.
    Reject(String),
    /// Stop listening or dialling, and reporting, once what was sent has gone.
    Close,
}

impl Endpoint {
    /// The command that joins this host at `public`, quoted for a shell where it must be.
    pub fn invitation(&self, public: &Address) -> String {
        let code = self.code.to_string();
        let separator = if code.starts_with('-') { '=' } else { ' ' };
        // Only a NUL cannot be quoted, and neither a code nor an address holds one.
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let (address, code) = (quoted(&public.to_string()), quoted(&code));
        format!("connect_four join {address} --code{separator}{code}")
    }

    /// Whether it is a host that guests on the local network can find by its code alone.
    pub fn is_announced(&self) -> bool {
        self.role == Role::Host && self.address.as_ref().is_some_and(|it| !it.is_loopback())
    }

    /// The address and the code in a command that [`Self::invitation`] wrote.
    pub fn read_invitation(command: &str) -> Option<(String, String)> {
        let (address, code) = command.split_once("join ")?.1.split_once("--code")?;
        let unquoted = |word| Some(shlex::split(word)?.join(" "));
        unquoted(address).zip(unquoted(code.strip_prefix([' ', '='])?))
    }
}
