//! The sockets that a name stands for, and the address to give a guest.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::net::protocol::Address;

/// A way to look up a name.
pub type Resolver = fn(&Address) -> io::Result<Vec<SocketAddr>>;

/// The system's resolver, which makes no query for an IP address.
pub fn system(address: &Address) -> io::Result<Vec<SocketAddr>> {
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
    // An IPv6 listener takes IPv4 connections too, except on Windows.
    let other_family = |ip: &IpAddr| ip.is_ipv4() != bound.is_ipv4();
    let both = bound.is_ipv6() && !cfg!(windows);
    let served = own().into_iter().filter(|ip| both || !other_family(ip));
    let best = served.min_by_key(|ip| (remoteness(ip) > 2, other_family(ip), remoteness(ip)));
    let best = best.unwrap_or(bound.ip());
    SocketAddr::new(best, bound.port()).into()
}

/// The addresses of this machine's interfaces that are up.
pub fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let up = interfaces.filter(|interface| interface.is_oper_up() || interface.is_loopback());
    up.map(|interface| interface.ip()).collect()
}
