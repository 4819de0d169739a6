//! The sockets that a name stands for, and the address to give a guest.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use super::discovery::{self, Sockets};
use crate::net::protocol::Address;

/// The sockets that `address` names, or with none those of the hosts on the local network.
pub fn find(address: Option<&Address>) -> Result<Sockets, String> {
    let system = |it: &Address| Ok((it.host(), it.port()).to_socket_addrs()?.collect());
    address.map_or_else(discovery::browse, |it| named(it, system))
}

/// The sockets that a `resolver` gives for `address`.
pub fn named(
    address: &Address,
    resolver: fn(&Address) -> io::Result<Vec<SocketAddr>>,
) -> Result<Sockets, String> {
    match resolver(address) {
        Ok(mut found) if !found.is_empty() => Ok(Box::new(move || std::mem::take(&mut found))),
        _ => Err(format!(
            "unknown host '{}': check the spelling, or try its IP address",
            address.host()
        )),
    }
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
