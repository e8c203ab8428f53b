//! Moves packets between a UDP socket and lightyear's links, within limits. lightyear's own UDP
//! layer keeps a link for every address that has ever sent it anything.

use std::{
    collections::HashMap,
    io,
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lightyear::prelude::{server::NetcodeServer, *};
use socket2::{Domain, Socket as RawSocket, Type};

use super::{
    gate::Gate,
    handshake::MAGIC,
    stream::{Incoming, Outgoing},
};

/// Well above a full game, since a link outlasts its player until it times out.
pub const MOST_LINKS: usize = 16;
pub const TIMEOUT: Duration = Duration::from_secs(10);
const LARGEST_PACKET: usize = 1300;
/// From one player, who sends about 30.
const MOST_PACKETS_A_SECOND: u32 = 200;
/// In one poll, so that a flood never keeps us from sending.
const MOST_READS: usize = 4096;
const PING_INTERVAL: Duration = Duration::from_millis(300);
const RECEIVE_BUFFER: usize = 2 << 20;
/// The kinds of netcode packet that each end may be sent. Its server panics on the others.
const TO_SERVER: [u8; 5] = [0, 3, 4, 5, 6];
const TO_CLIENT: [u8; 5] = [1, 2, 4, 5, 6];

/// On every IPv6 address, it takes IPv4 too.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = RawSocket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() && address.ip().is_unspecified() {
        socket.set_only_v6(false)?;
    }
    socket.set_recv_buffer_size(RECEIVE_BUFFER).ok();
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

#[derive(Resource)]
pub struct SocketIo {
    udp: UdpSocket,
    links: HashMap<SocketAddr, Entity>,
    /// A server's, with its entity.
    gate: Option<(Arc<Mutex<Gate>>, Entity)>,
    /// Whether the last poll found many packets waiting.
    pub is_busy: bool,
}

impl SocketIo {
    pub fn of_server(udp: UdpSocket, gate: Arc<Mutex<Gate>>, server: Entity) -> Self {
        Self { udp, links: HashMap::new(), gate: Some((gate, server)), is_busy: false }
    }

    /// `udp` is connected to the server.
    pub fn of_client(udp: UdpSocket, server: SocketAddr, link: Entity) -> Self {
        Self { udp, links: [(server, link)].into(), gate: None, is_busy: false }
    }
}

#[derive(Component)]
#[require(Incoming, Outgoing)]
#[require(PingManager = PingManager::new(PingConfig { ping_interval: PING_INTERVAL }))]
pub struct LinkActivity {
    opened: Instant,
    pub last_heard: Instant,
    /// A second since it opened, and the packets in it.
    count: (u64, u32),
    /// When it is to be cut off. Until then its last messages can still be delivered.
    pub closes: Option<Instant>,
}

impl Default for LinkActivity {
    fn default() -> Self {
        Self { opened: Instant::now(), last_heard: Instant::now(), count: (0, 0), closes: None }
    }
}

pub fn receive(
    mut commands: Commands,
    socket: ResMut<SocketIo>,
    mut links: Query<(&mut Link, &mut LinkActivity)>,
) {
    let SocketIo { udp, links: known, gate, is_busy } = socket.into_inner();
    let mut buffer = [0; LARGEST_PACKET + 1];
    for count in 0..MOST_READS {
        *is_busy = count > MOST_LINKS * 4;
        let (packet, from) = match udp.recv_from(&mut buffer) {
            Ok((length, from)) => (&buffer[..length], from),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            // Windows reports an oversized packet, and one that could not be delivered, this way.
            Err(_) => continue,
        };
        if let Some((gate, server)) = gate.as_ref().filter(|_| packet.starts_with(MAGIC)) {
            let admit = || {
                if known.len() < MOST_LINKS && !known.contains_key(&from) {
                    let link = (
                        LinkOf { server: *server },
                        Link::default(),
                        Linked,
                        LinkActivity::default(),
                    );
                    known.insert(from, commands.spawn(link).id());
                }
                known.contains_key(&from)
            };
            if let Some(answer) =
                gate.lock().ok().and_then(|mut gate| gate.answer(packet, from, admit))
            {
                udp.send_to(&answer, from).ok();
            }
        } else if let Some((mut link, mut activity)) =
            known.get(&from).and_then(|&it| links.get_mut(it).ok())
            && is_well_formed(packet, if gate.is_some() { TO_SERVER } else { TO_CLIENT })
        {
            let second = activity.opened.elapsed().as_secs();
            activity.count =
                (second, if activity.count.0 == second { activity.count.1 + 1 } else { 1 });
            activity.last_heard = Instant::now();
            if gate.is_none() || activity.count.1 <= MOST_PACKETS_A_SECOND {
                link.recv.push_raw(packet.into());
            }
        }
    }
}

/// The first byte has the packet's kind, and above that the length of its sequence number.
fn is_well_formed(packet: &[u8], kinds: [u8; 5]) -> bool {
    let has_sequence = |prefix: u8| (1..=8).contains(&(prefix >> 4)) && prefix & 15 != 0;
    packet.len() <= LARGEST_PACKET
        && packet.first().is_some_and(|&prefix| {
            kinds.contains(&(prefix & 15)) && (prefix == 0 || has_sequence(prefix))
        })
}

pub fn send(socket: Res<SocketIo>, mut links: Query<&mut Link>) {
    for (address, &link) in &socket.links {
        for packet in links.get_mut(link).iter_mut().flat_map(|link| link.send.drain()) {
            // A packet that cannot be sent is a packet lost.
            match socket.gate {
                Some(_) => socket.udp.send_to(&packet, address).ok(),
                None => socket.udp.send(&packet).ok(),
            };
        }
    }
}

pub fn expire_links(
    mut commands: Commands,
    mut socket: ResMut<SocketIo>,
    mut server: Single<&mut NetcodeServer>,
    links: Query<(&LinkActivity, Has<Connected>)>,
) {
    let had_links = !socket.links.is_empty();
    socket.links.retain(|_, link| {
        let is_live = links.get(*link).is_ok_and(|(activity, is_connected)| {
            let since = if is_connected { activity.last_heard } else { activity.opened };
            since.elapsed() < TIMEOUT + Duration::from_secs(1)
                && activity.closes.is_none_or(|it| it > Instant::now())
        });
        if !is_live {
            commands.entity(*link).try_despawn();
        }
        is_live
    });
    // lightyear never forgets a connection that was left half made.
    if had_links && socket.links.is_empty() {
        server.reset();
    }
}

#[cfg(test)]
mod tests;
