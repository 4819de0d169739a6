//! Finding addresses, and what to try when that or a connection fails.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::protocol::{Address, Reason, Role, VERSION};

/// A way to look up a name.
pub type Resolver = fn(&Address) -> io::Result<Vec<SocketAddr>>;

/// The system's way, which asks nobody about an IP address.
pub fn resolve(address: &Address) -> io::Result<Vec<SocketAddr>> {
    let found = (address.host(), address.port()).to_socket_addrs()?;
    Ok(found.collect())
}

/// The sockets that `address` names.
pub fn find(address: &Address, resolver: Resolver) -> Result<Vec<SocketAddr>, String> {
    let found = resolver(address).ok().filter(|found| !found.is_empty());
    found.ok_or_else(|| {
        let name = address.host();
        format!("unknown host '{name}': check the spelling, or try its IP address")
    })
}

/// What a guest should dial to reach a listener at `bound`, given this machine's addresses.
pub fn public(bound: SocketAddr, own: impl FnOnce() -> Vec<IpAddr>) -> Address {
    if !bound.ip().is_unspecified() {
        return bound.into();
    }
    let remoteness = |ip: &IpAddr| match ip {
        _ if ip.is_loopback() => 4,
        IpAddr::V4(ip) if ip.is_link_local() => 3,
        IpAddr::V6(ip) if ip.is_unicast_link_local() => 5,
        IpAddr::V4(ip) => i32::from(!ip.is_private()),
        IpAddr::V6(_) => 2,
    };
    let served = own()
        .into_iter()
        .filter(|ip| ip.is_ipv4() == bound.is_ipv4());
    let best = served.min_by_key(remoteness).unwrap_or(bound.ip());
    SocketAddr::new(best, bound.port()).into()
}

/// The addresses of this machine's interfaces that are up.
pub fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let up = interfaces.filter(|interface| interface.is_oper_up() || interface.is_loopback());
    up.map(|interface| interface.ip()).collect()
}

/// Why the host cannot have its port.
pub fn cannot_listen(address: &Address, error: &io::Error) -> String {
    let (host, port) = (address.host(), address.port());
    match error.kind() {
        ErrorKind::AddrInUse => {
            format!("port {port} is already in use: try another port, or port 0 for a free one")
        }
        ErrorKind::PermissionDenied => {
            format!("port {port} is not allowed to this user: try a port above 1023")
        }
        ErrorKind::AddrNotAvailable => {
            format!("{host} is not an address of this machine: try 0.0.0.0 for all of them")
        }
        _ => format!("cannot listen on {address} ({error}): try another address or port"),
    }
}

/// Why the guest's first call did not get through.
pub fn cannot_connect(address: &Address, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "{address} refused the connection: check the port and that the host is waiting, \
             and if it is another machine, have it try --listen 0.0.0.0"
        ),
        _ => format!(
            "cannot reach {address} ({error}): check the address and any firewall, \
             or try an SSH tunnel"
        ),
    }
}

/// For a first call that was taken, and then met with silence or a hang-up.
pub fn no_answer(address: &Address) -> String {
    format!("{address} does not answer: check the port, and that the host is waiting there")
}

/// For a peer of another version, whichever side noticed.
pub fn other_version() -> String {
    format!(
        "the host speaks another version of the protocol than this one ({VERSION}): \
         try the same release on both sides"
    )
}

/// Why the host turned this guest away. Its own `text` is shown only where nothing better is known.
pub fn turned_away(reason: Reason, text: &str) -> String {
    match reason {
        Reason::Version => other_version(),
        Reason::Code => "wrong code: check it on the host's screen, and try again".to_owned(),
        Reason::Busy => "that game already has two players: try again once one has left".to_owned(),
        Reason::Protocol => Role::Host.objects(text),
    }
}
