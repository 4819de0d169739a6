//! Hosts on the local network, by mDNS. An announcement has a random name and a port, and nothing of the code.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};

use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};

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
pub fn browse() -> Result<Sockets, String> {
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
    let usable = addresses.filter(is_usable);
    let first = usable.take(MAX_ADDRESSES);
    first.map(|ip| SocketAddr::new(ip, host.port)).collect()
}
