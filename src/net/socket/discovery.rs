//! Finds a host's sockets, by its name or on the local network by mDNS, and the address to give a guest.
//!
//! An announcement has a random name and a port, and nothing of the code.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::net::protocol::Address;

/// Gives the sockets that have been found since it was last called. It does not wait.
pub type Sockets = Box<dyn FnMut() -> Vec<SocketAddr>>;

/// The type of the service.
const SERVICE: &str = "_connect-four._tcp.local.";
/// The most addresses that are taken from one announcement.
const MAX_ADDRESSES: usize = 8;

/// The thread that speaks mDNS. It withdraws any announcement and ends when this is dropped.
pub struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// Announces a host that listens at `bound`. `None` on loopback, or if it fails: a guest then needs the address.
pub fn announce(bound: SocketAddr) -> Option<Daemon> {
    let served = match bound.ip().to_canonical() {
        ip if ip.is_loopback() => return None,
        ip if !ip.is_unspecified() => IfKind::Addr(ip),
        IpAddr::V4(_) => IfKind::IPv4,
        IpAddr::V6(_) => IfKind::All,
    };
    let name = format!("game-{:08x}", RandomState::new().hash_one(bound) as u32);
    let host_name = format!("{name}.local.");
    let service = ServiceInfo::new(SERVICE, &name, &host_name, (), bound.port(), None);
    let mut service = service.ok()?.enable_addr_auto();
    // No other host has a random name, and probing for one would take a second.
    service.set_requires_probe(false);
    service.set_interfaces(vec![served]);
    let daemon = Daemon(ServiceDaemon::new().ok()?);
    daemon.0.register(service).ok().map(|()| daemon)
}

/// Starts to look for hosts.
fn browse() -> Result<Sockets, String> {
    let advice = |cause| {
        format!("cannot search this network ({cause}): give the address on the host's screen")
    };
    let daemon = Daemon(ServiceDaemon::new().map_err(advice)?);
    let events = daemon.0.browse(SERVICE).map_err(advice)?;
    Ok(Box::new(move || {
        let _running = &daemon;
        events.try_iter().flat_map(sockets_in).collect()
    }))
}

/// The sockets of the host that `event` tells of, if any.
fn sockets_in(event: ServiceEvent) -> Vec<SocketAddr> {
    let ServiceEvent::ServiceResolved(host) = event else {
        return Vec::new();
    };
    // A link-local IPv6 address is of no use without its interface.
    let is_usable = |ip: &IpAddr| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    let addresses = host.addresses.iter().map(|it| it.to_ip_addr());
    let first = addresses.filter(is_usable).take(MAX_ADDRESSES);
    first.map(|ip| SocketAddr::new(ip, host.port)).collect()
}

/// The sockets that `address` names, or with none those of the hosts on the local network.
pub fn find(address: Option<&Address>) -> Result<Sockets, String> {
    let system = |it: &Address| Ok((it.host(), it.port()).to_socket_addrs()?.collect());
    address.map_or_else(browse, |it| named(it, system))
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
    SocketAddr::new(best.unwrap_or(bound.ip()), bound.port()).into()
}

/// The addresses of this machine's interfaces that are up.
pub fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let up = interfaces.filter(|interface| interface.is_oper_up() || interface.is_loopback());
    up.map(|interface| interface.ip()).collect()
}
