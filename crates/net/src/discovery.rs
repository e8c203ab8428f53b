//! Lists games on the local network, by multicast DNS. A listing holds no secret.

use std::{collections::BTreeMap, net::SocketAddr};

use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::{addresses, invite::MOST_ADDRESSES, name::PlayerName};

const SERVICE: &str = "_parapet._udp.local.";
const MOST_GAMES: usize = 32;

/// The game is listed for as long as this is kept.
pub struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Announcement {
    pub fn start(host: &PlayerName, bound: SocketAddr) -> mdns_sd::Result<Self> {
        let instance = format!("parapet-{:08x}", rand::random::<u32>());
        let ips: Vec<_> = addresses::reachable_at(bound).iter().map(SocketAddr::ip).collect();
        let (machine, about) = (format!("{instance}.local."), [("host", host.as_str())]);
        let service =
            ServiceInfo::new(SERVICE, &instance, &machine, &ips[..], bound.port(), &about[..])?;
        let (daemon, full_name) = (ServiceDaemon::new()?, service.get_fullname().into());
        daemon.register(service)?;
        Ok(Self { daemon, full_name })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        self.daemon.unregister(&self.full_name).ok();
        self.daemon.shutdown().ok();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LocalGame {
    pub host: PlayerName,
    pub addresses: Vec<SocketAddr>,
}

/// Looks for games for as long as it is kept.
pub struct LocalGames {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    found: BTreeMap<String, LocalGame>,
}

impl LocalGames {
    pub fn look() -> Result<Self, String> {
        let daemon = ServiceDaemon::new().map_err(|error| error.to_string())?;
        let events = daemon.browse(SERVICE).map_err(|error| error.to_string())?;
        Ok(Self { daemon, events, found: BTreeMap::new() })
    }

    pub fn found(&mut self) -> Vec<LocalGame> {
        Self::note(&mut self.found, self.events.try_iter());
        self.found.values().cloned().collect()
    }

    fn note(found: &mut BTreeMap<String, LocalGame>, events: impl Iterator<Item = ServiceEvent>) {
        for event in events {
            match event {
                ServiceEvent::ServiceResolved(service) if found.len() < MOST_GAMES => {
                    let ips = service
                        .addresses
                        .iter()
                        .map(|ip| ip.to_ip_addr())
                        .filter(|ip| addresses::is_local(*ip));
                    let addresses: Vec<_> =
                        ips.map(|ip| (ip, service.port).into()).take(MOST_ADDRESSES).collect();
                    let host =
                        service.get_property_val_str("host").and_then(|name| name.parse().ok());
                    if !addresses.is_empty() {
                        found.insert(
                            service.fullname,
                            LocalGame { host: host.unwrap_or_default(), addresses },
                        );
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(found.remove(&name)),
                _ => {}
            }
        }
    }
}

impl Drop for LocalGames {
    fn drop(&mut self) {
        self.daemon.shutdown().ok();
    }
}

#[cfg(test)]
mod tests;
