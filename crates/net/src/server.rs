//! The server's end: it admits players, hands their claims to the authority, and passes on
//! its verdicts and everyone's poses.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
};

use bevy::prelude::*;
use parapet_core::{
    Avatar, Claimed, Clock, Files, FrameDone, Guard, Id, LevelRules, PlayerId, Pose, Seed, Verdict,
};

use crate::{
    Invite, Welcome, guards,
    protocol::{Batching, MOST_PLAYERS, Rejection, ToPlayer, ToServer, VERSION},
    report::Report,
    wire::{Arrival, Delivery, Peer, Wire},
};

/// From one player. Two guns on automatic make about 100.
const MOST_CLAIMS_A_SECOND: usize = 1000;

/// Needs a [`Listener`] resource.
pub fn server(app: &mut App) {
    app.add_systems(PreUpdate, receive).add_systems(FrameDone, send);
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("UDP port {} is in use. Close the other game, or choose a port with --bind", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Socket(SocketAddr, io::Error),
}

#[derive(Resource)]
pub struct Listener {
    wire: Wire,
    /// With the address that the socket is bound to.
    invite: Invite,
    level_file: String,
    level_text: String,
    last_player: PlayerId,
}

impl Listener {
    pub fn bind(
        address: SocketAddr,
        level_file: String,
        level_text: String,
    ) -> Result<Self, HostError> {
        let mut invite = Invite { address, secret: rand::random() };
        let wire;
        (wire, invite.address) = Wire::listen(&invite).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => HostError::PortInUse(address),
            _ => HostError::Socket(address, error),
        })?;
        Ok(Self { wire, invite, level_file, level_text, last_player: PlayerId(0) })
    }

    /// For a player at this machine.
    pub fn local_invite(&self) -> Invite {
        let mut invite = self.invite;
        match invite.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => invite.address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => invite.address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        invite
    }

    /// For friends. It names `advertised`, or else this machine's address on its own network.
    pub fn invite(&self, advertised: Option<SocketAddr>) -> Invite {
        let mut invite = self.local_invite();
        if let Some(address) = advertised {
            invite.address = address;
        } else if self.invite.address.ip().is_unspecified()
            && let Ok(own) = own_address(self.invite.address.ip())
        {
            invite.address.set_ip(own);
        }
        invite
    }

    fn admit(
        &mut self,
        version: u32,
        has_same_assets: bool,
        taken: &[u8],
    ) -> Result<(PlayerId, u8), Rejection> {
        if version != VERSION {
            return Err(Rejection::Version);
        } else if !has_same_assets {
            return Err(Rejection::Assets);
        }
        let seat = (0..MOST_PLAYERS).find(|seat| !taken.contains(seat)).ok_or(Rejection::Full)?;
        // Never reused, since items keep their maker's number.
        self.last_player.0 = self.last_player.0.checked_add(1).ok_or(Rejection::Full)?;
        Ok((self.last_player, seat))
    }
}

/// Asks the routing table which address it would send from. No packet is sent.
fn own_address(any: IpAddr) -> io::Result<IpAddr> {
    let for_documentation: IpAddr = match any {
        IpAddr::V4(_) => Ipv4Addr::new(192, 0, 2, 1).into(),
        IpAddr::V6(_) => Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1).into(),
    };
    let socket = UdpSocket::bind((any, 0))?;
    socket.connect((for_documentation, 9))?;
    Ok(socket.local_addr()?.ip())
}

#[derive(Component)]
struct Guest {
    peer: Peer,
    player: PlayerId,
    seat: u8,
    latest: Option<Box<Report>>,
    /// A second of the clock, and the claims made in it.
    claims: (u64, usize),
}

fn receive(world: &mut World, guests: &mut QueryState<(Entity, &Guest)>) {
    while let Some(arrival) = world.resource::<Listener>().wire.next() {
        let (peer, message) = match arrival {
            Arrival::Connected(_) => continue,
            Arrival::Message(peer, bytes) => (peer, Some(postcard::from_bytes(&bytes))),
            Arrival::Disconnected(peer) => (peer, None),
        };
        let known = guests.iter(world).find(|(_, guest)| guest.peer == peer);
        match (known.map(|(entity, _)| entity), message) {
            (None, Some(Ok(ToServer::Hello { version, assets }))) => {
                let taken: Vec<_> = guests.iter(world).map(|(_, guest)| guest.seat).collect();
                greet(world, peer, version, assets, &taken);
            }
            (Some(guest), Some(Ok(message))) => hear(world, guest, message),
            (Some(guest), None) => {
                world.despawn(guest);
                info!("A player left.");
            }
            (_, Some(Err(error))) => debug!("Passed over a malformed message: {error}"),
            (None, _) => {}
        }
    }
}

fn greet(world: &mut World, peer: Peer, version: u32, assets: u64, taken: &[u8]) {
    let has_same_assets = assets == world.resource::<Files>().fingerprint();
    let (seed, start) = (world.resource::<Seed>().0, world.resource::<LevelRules>().start);
    let mut listener = world.resource_mut::<Listener>();
    let (player, seat) = match listener.admit(version, has_same_assets, taken) {
        Ok(place) => place,
        Err(why) => {
            return listener.wire.send(peer, Delivery::Reliable, &ToPlayer::TurnedAway(why));
        }
    };
    let (level_file, level_text) = (listener.level_file.clone(), listener.level_text.clone());
    let welcome = Welcome { player, seat, seed, level_file, level_text };
    listener.wire.send(peer, Delivery::Reliable, &ToPlayer::Welcome(welcome));
    world.spawn((
        Id::from(player),
        Avatar { feet: start.pos, head: start * Pose::at(Vec3::Y), ..default() },
        Guest { peer, player, seat, latest: None, claims: (0, 0) },
    ));
    info!("Player {} joined.", player.0);
}

fn hear(world: &mut World, entity: Entity, message: ToServer) {
    let second = world.resource::<Clock>().time as u64;
    let Some(mut guest) = world.get_mut::<Guest>(entity) else {
        return;
    };
    match message {
        ToServer::Report(report)
            if report.is_sound()
                && guest.latest.as_ref().is_none_or(|latest| latest.time < report.time) =>
        {
            let avatar = report.avatar();
            guest.latest = Some(report);
            world.entity_mut(entity).insert(avatar);
        }
        ToServer::Claims(claims) => {
            let so_far = if guest.claims.0 == second { guest.claims.1 } else { 0 };
            guest.claims = (second, so_far + claims.len());
            let (by, peer) = (guest.player, guest.peer);
            if guest.claims.1 > MOST_CLAIMS_A_SECOND {
                warn!("Removed player {}: over {MOST_CLAIMS_A_SECOND} claims in a second.", by.0);
                world.resource::<Listener>().wire.disconnect(peer);
                world.despawn(entity);
            } else {
                world.write_message_batch(claims.into_iter().map(|claim| Claimed { by, claim }));
            }
        }
        _ => {}
    }
}

fn send(
    clock: Res<Clock>,
    listener: Res<Listener>,
    mut verdicts: MessageReader<Verdict>,
    guests: Query<&Guest>,
    (all_guards, mut batch): (Query<(&Id, &Guard)>, Local<u64>),
    (mut unsent, mut roster, mut batching): (
        Local<Vec<Verdict>>,
        Local<Vec<PlayerId>>,
        Local<Batching>,
    ),
) {
    unsent.extend(verdicts.read().cloned());
    if !batching.is_due() {
        return;
    }
    *batch += 1;
    let due = guards::pack(&all_guards, *batch);
    let present: Vec<_> = guests.iter().map(|guest| guest.player).collect();
    for guest in &guests {
        let send = |delivery, message| listener.wire.send(guest.peer, delivery, &message);
        if present != *roster {
            send(Delivery::Reliable, ToPlayer::Roster(present.clone()));
        }
        let news: Vec<_> =
            unsent.iter().filter(|verdict| verdict.concerns(guest.player)).cloned().collect();
        if !news.is_empty() {
            send(Delivery::Reliable, ToPlayer::Verdicts(news));
        }
        send(Delivery::Unreliable, ToPlayer::World(clock.time, due.clone()));
        for other in guests.iter().filter(|other| other.player != guest.player) {
            if let Some(report) = other.latest.clone() {
                send(Delivery::Unreliable, ToPlayer::Report(other.player, report));
            }
        }
    }
    unsent.clear();
    *roster = present;
}
