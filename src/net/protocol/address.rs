//! Where a host listens, as a person writes it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

/// The longest name that the DNS allows.
const MAX_NAME: usize = 253;

/// A machine's name or IP address, and a port. It is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
}

/// Text that cannot be an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("that is not a machine's name or IP address, such as 192.168.1.5")]
    Host,
    #[error("the port after the colon is a whole number from 1 to 65535")]
    Port,
}

impl Address {
    /// The port where none is named.
    pub const DEFAULT_PORT: u16 = 7644;
    /// Where a host listens unless told otherwise: only this machine can reach it.
    pub const LOOPBACK: &str = "127.0.0.1";

    /// Checks that `host` is an IP address, with or without brackets, or could be a name.
    pub fn new(host: &str, port: u16) -> Result<Self, BadAddress> {
        let bare = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let host = bare.unwrap_or(host).to_owned();
        let in_name = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        let is_name = host.starts_with(char::is_alphanumeric) && host.chars().all(in_name);
        let valid = is_name && host.len() <= MAX_NAME || host.parse::<IpAddr>().is_ok();
        valid.then_some(Self { host, port }).ok_or(BadAddress::Host)
    }

    /// The name or IP address, without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port; a host that asks for 0 gets a free one.
    pub const fn port(&self) -> u16 {
        self.port
    }

    /// Whether it is an IP address that no other machine can reach.
    pub fn is_loopback(&self) -> bool {
        let ip = self.host.parse::<IpAddr>();
        ip.is_ok_and(|ip| ip.to_canonical().is_loopback())
    }
}

impl From<SocketAddr> for Address {
    /// The address that a socket really has.
    fn from(address: SocketAddr) -> Self {
        let (host, port) = (address.ip().to_string(), address.port());
        Self { host, port }
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    /// Reads `HOST:PORT`, `[IPV6]:PORT`, or a host alone for the default port.
    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text = text.trim();
        Self::new(text, Self::DEFAULT_PORT).or_else(|not_host| {
            let (host, port) = text.rsplit_once(':').ok_or(not_host)?;
            let port = port.parse().ok().filter(|&port| port != 0);
            Self::new(host, port.ok_or(BadAddress::Port)?)
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}
