//! What to try when a connection fails.

use std::io::{self, ErrorKind};

use crate::net::protocol::{Address, Reason, Role, VERSION};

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
