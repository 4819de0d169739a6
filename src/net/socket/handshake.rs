//! Turns the code into a key: SPAKE2 in the two first lines, and then a Noise handshake that proves it.
//!
//! Neither a listener nor either end can test a guess afterwards, so a connection is worth one guess.

use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::connection::{Connection, Timing};
use super::stream::{self, ReadError, Stream, Unit};
use crate::net::protocol::{self, Endpoint, Fault, Hello, Message, Reason, Role};
use crate::session::Name;

/// The Noise protocol. The host starts it, with the key from SPAKE2 as the shared secret.
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// SPAKE2's names for its sides A and B.
const SIDES: [&[u8]; 2] = [b"connect_four guest", b"connect_four host"];

/// A first line, as it was sent and as it reads.
pub struct FirstLine {
    bytes: Vec<u8>,
    pub hello: Hello,
}

impl FirstLine {
    /// Reads a peer's first line, which must be a hello.
    pub fn read(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let fault = match protocol::decode(&String::from_utf8_lossy(&bytes)) {
            Ok(Message::Hello(hello)) => return Ok(Self { bytes, hello }),
            Ok(Message::Error {
                reason: Reason::Version,
                ..
            }) => Fault::Version(1),
            Ok(_) => Fault::malformed("hello must come first"),
            Err(fault) => fault,
        };
        Err(ReadError::Fault(fault))
    }

    /// Starts the key exchange at `endpoint`, and gives its secret half and the line to send.
    fn start(endpoint: &Endpoint, token: &str) -> (Spake2<Ed25519Group>, Self) {
        let code = Password::new(endpoint.code.password());
        let [a, b] = SIDES.map(Identity::new);
        let (secret, public) = match endpoint.role {
            Role::Guest => Spake2::start_a(&code, &a, &b),
            Role::Host => Spake2::start_b(&code, &a, &b),
        };
        let hello = Hello {
            key: BASE64_STANDARD.encode(public),
            token: token.to_owned(),
        };
        let bytes = protocol::encode(&Message::Hello(hello.clone())).into_bytes();
        (secret, Self { bytes, hello })
    }
}

/// A connection that has a key, which is the peer's too only if their codes are the same.
pub struct Handshake {
    pub stream: Stream,
    noise: Box<HandshakeState>,
    /// The guest's token.
    token: String,
    /// The peer's name, once its proof has been checked.
    name: Option<Name>,
}

impl Handshake {
    /// The guest's start, up to the host's proof. `None` if the host has another code.
    pub fn call(
        mut stream: Stream,
        endpoint: &Endpoint,
        token: &str,
        timing: Timing,
    ) -> Result<Option<Self>, ReadError> {
        let (secret, own) = FirstLine::start(endpoint, token);
        stream.write(&own.bytes)?;
        let host = FirstLine::read(stream.wait(Unit::Line, timing.silence)?)?;
        let proof = stream.wait(Unit::Proof, timing.silence)?;
        let keyed = Self::keyed(stream, Role::Guest, secret, [&own, &host]);
        Ok(keyed.and_then(|it| it.check(&proof)))
    }

    /// The host's answer to the first line of a `guest`, with its proof. This is what a guess costs.
    pub fn answer(stream: Stream, endpoint: &Endpoint, guest: &FirstLine) -> Option<Self> {
        let (secret, own) = FirstLine::start(endpoint, "");
        let keyed = Self::keyed(stream, Role::Host, secret, [guest, &own])?;
        keyed.stream.write(&own.bytes).ok()?;
        keyed.prove(endpoint)
    }

    /// Sends the proof of this side, which holds its name.
    pub fn prove(mut self, endpoint: &Endpoint) -> Option<Self> {
        let name = endpoint.name.as_ref().map_or("", Name::as_str);
        let frame = stream::frame(|to| self.noise.write_message(name.as_bytes(), to))?;
        self.stream.write(&frame).ok().map(|()| self)
    }

    /// Checks the peer's `proof`. A name that cannot be shown counts as none.
    ///
    /// The name loses the marks that would let it pass for a sentence which scripts match on, such as a result.
    pub fn check(mut self, proof: &[u8]) -> Option<Self> {
        let mut name = vec![0; proof.len()];
        let length = self.noise.read_message(proof, &mut name).ok()?;
        let name = String::from_utf8_lossy(&name[..length]).replace(['!', '?', ':'], "");
        self.name = Name::optional(&name).unwrap_or_default();
        Some(self)
    }

    /// The encrypted connection, once both proofs have passed.
    pub fn finish(self, timing: Timing) -> Option<Connection> {
        Some(Connection {
            stream: self.stream,
            token: self.token,
            name: self.name,
            cipher: Arc::new(Mutex::new(self.noise.into_transport_mode().ok()?)),
            timing,
        })
    }

    /// Derives the key. Noise covers both lines, so a change to either spoils the proofs.
    fn keyed(
        stream: Stream,
        role: Role,
        secret: Spake2<Ed25519Group>,
        [guest, host]: [&FirstLine; 2],
    ) -> Option<Self> {
        let peer = if role == Role::Host { guest } else { host };
        let peers_half = BASE64_STANDARD.decode(&peer.hello.key).ok()?;
        let key = secret.finish(&peers_half).ok()?;
        let lines = [guest.bytes.as_slice(), &host.bytes].concat();
        let builder = snow::Builder::new(NOISE.parse().ok()?);
        let builder = builder.prologue(&lines).ok()?;
        let builder = builder.psk(0, key.first_chunk()?).ok()?;
        let noise = match role {
            Role::Host => builder.build_initiator(),
            Role::Guest => builder.build_responder(),
        };
        Some(Self {
            stream,
            noise: Box::new(noise.ok()?),
            token: guest.hello.token.clone(),
            name: None,
        })
    }
}
