//! This machine's addresses, and which others are near it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// Where others might reach a socket that is bound to `bound`: one or two in IPv4, one in IPv6.
pub fn reachable_at(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let routed =
        [Ipv4Addr::new(192, 0, 2, 1).into(), Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1).into()];
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let others =
        interfaces.iter().filter(|it| it.is_oper_up() && !it.is_loopback()).map(|it| it.ip());
    let mut found: Vec<IpAddr> = Vec::new();
    for ip in routed.into_iter().filter_map(toward).chain(others) {
        let room = match ip {
            IpAddr::V4(_) => 2,
            IpAddr::V6(ip) => usize::from(bound.is_ipv6() && !ip.is_unicast_link_local()),
        };
        if !found.contains(&ip)
            && found.iter().filter(|it| it.is_ipv4() == ip.is_ipv4()).count() < room
        {
            found.push(ip);
        }
    }
    if found.is_empty() {
        return vec![from_this_machine(bound)];
    }
    found.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

pub fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    // A socket on every IPv6 address takes IPv4 too.
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// Where to bind in order to talk to `peer`. A game on this machine is never sought beyond it.
pub fn facing(peer: IpAddr) -> SocketAddr {
    let ip = match peer {
        _ if peer.is_loopback() => peer,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}

/// Asks the routing table which address it would send from. No packet is sent.
pub fn toward(peer: IpAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind(facing(peer)).ok()?;
    socket.connect((peer, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Whether it is an address that the internet does not route.
pub fn is_local(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => ip.is_private() || ip.is_loopback() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_loopback() || ip.is_unicast_link_local(),
    }
}
