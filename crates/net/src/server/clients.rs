//! The players who are in the game, and what they send.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use parapet_core::{
    authority::Claimed,
    avatar::{Avatar, DisplayName, PlayerKey, RejoinKey, Stalled},
    courier::SpawnSlot,
    id::{Id, PlayerId},
    math::Pose,
    time::Clock,
};

use super::{
    listener::Listener,
    peers::{ConnectedPeer, Hello},
};
use crate::{
    name::PlayerName,
    protocol::{ToPlayer, ToServer},
    report::{MOST_ITEMS, Report},
    transport::{Delivery, Peer, TransportEvent},
};

/// From one player. Two guns on automatic make about 100, and an outage saves up ten seconds' worth.
const MOST_CLAIMS_A_SECOND: usize = 1500;
/// Passed on in one batch.
const MOST_REPORTS: usize = 3;
/// Without a report.
const STALLED_AFTER: Duration = Duration::from_secs(10);

#[derive(Component)]
pub struct RemoteClient {
    pub peer: Peer,
    pub player: PlayerId,
    pub name: PlayerName,
    pub key: Option<PlayerKey>,
    /// Those that the others have yet to be sent.
    pub reports: Vec<Report>,
    /// The newest of all, for whoever joins while they make no more.
    pub newest: Option<Report>,
    heard_at: Instant,
    /// When, by their own clock, they had this level loaded. Until then they are ignored.
    arrived_at: Option<f64>,
    pub slot: u8,
    pub is_quiet: bool,
    /// A second of the clock, and the claims made in it.
    claims: (u64, usize),
}

pub fn receive(
    mut commands: Commands,
    clock: Res<Clock>,
    mut listener: ResMut<Listener>,
    mut clients: Query<(Entity, &mut RemoteClient, &mut Avatar)>,
    mut claims: MessageWriter<Claimed>,
) {
    while let Some((peer, event)) = listener.endpoint.next() {
        let client = clients.iter_mut().find(|(_, client, _)| client.peer == peer);
        match (event, client) {
            (TransportEvent::Connected, _) => {
                listener.endpoint.send(
                    peer,
                    Delivery::Reliable,
                    &ToPlayer::Rules(listener.rules.clone()),
                );
                listener.peers.push(ConnectedPeer::new(peer));
            }
            (TransportEvent::Disconnected, client) => {
                listener.peers.retain(|connected| connected.peer != peer);
                if let Some((entity, client, _)) = client {
                    info!("Player {} left.", client.player.0);
                    commands.entity(entity).try_despawn();
                }
            }
            (TransportEvent::Quiet(is_quiet), Some((_, mut client, _))) => {
                client.is_quiet = is_quiet
            }
            (TransportEvent::Quiet(_) | TransportEvent::Receiving(_), _) => {}
            (TransportEvent::Message(bytes), client) => {
                match (postcard::from_bytes(&bytes), client) {
                    (Ok(ToServer::Hello { key, name }), None) => {
                        if let Some(connected) =
                            listener.peers.iter_mut().find(|it| it.peer == peer)
                        {
                            connected.hello = Some((key, name));
                        }
                    }
                    (Ok(ToServer::Report(report)), Some((_, mut client, mut avatar))) => {
                        client.receive_report(*report, &mut avatar)
                    }
                    (Ok(ToServer::Arrived { epoch, seconds }), Some((_, mut client, _)))
                        if epoch == listener.level.epoch && seconds.is_finite() =>
                    {
                        client.arrived_at = Some(seconds)
                    }
                    (Ok(ToServer::Claims(made)), Some((_, mut client, _))) => {
                        let second = clock.time as u64;
                        let so_far = if client.claims.0 == second { client.claims.1 } else { 0 };
                        client.claims = (second, so_far + made.len());
                        if !client.is_flooding() && client.arrived_at.is_some() {
                            claims.write_batch(
                                made.into_iter().map(|claim| Claimed { by: client.player, claim }),
                            );
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

impl RemoteClient {
    pub(super) fn new(peer: Peer, player: PlayerId, (key, name): Hello, slot: u8) -> Self {
        Self {
            peer,
            player,
            name,
            key,
            slot,
            reports: Vec::new(),
            newest: None,
            heard_at: Instant::now(),
            arrived_at: Some(0.0),
            is_quiet: false,
            claims: (0, 0),
        }
    }

    pub(super) fn is_flooding(&self) -> bool {
        self.claims.1 > MOST_CLAIMS_A_SECOND
    }

    pub(super) fn in_transit(self) -> Self {
        Self {
            reports: Vec::new(),
            newest: None,
            heard_at: Instant::now(),
            arrived_at: None,
            ..self
        }
    }

    /// Until their first report says where they really are.
    pub(super) fn standing_at(self, first: Pose) -> impl Bundle {
        let start = SpawnSlot(self.slot).beside(first);
        let avatar = Avatar { feet: start.pos, head: start * Pose::at(Vec3::Y), ..default() };
        let name = DisplayName(self.name.as_str().into());
        (Id::from(self.player), name, RejoinKey(self.key), avatar, self)
    }

    fn receive_report(&mut self, report: Report, drawn: &mut Avatar) {
        let newest = self.newest.as_ref().map(Report::seconds);
        let is_news = self.arrived_at.is_some_and(|then| report.seconds() >= then)
            && Some(report.seconds()) != newest;
        let Some(avatar) = report.avatar().filter(|_| is_news) else {
            return;
        };
        if Some(report.seconds()) > newest {
            let mut whole = report.clone();
            // A report has only the items that have moved, and a newcomer needs the rest too.
            let earlier = self.newest.take().into_iter().flat_map(|it| it.items);
            whole.items.extend(earlier.filter(|old| report.items.iter().all(|it| it.id != old.id)));
            whole.items.truncate(MOST_ITEMS);
            (self.newest, self.heard_at, *drawn) = (Some(whole), Instant::now(), avatar);
        }
        self.reports.push(report);
        self.reports.drain(..self.reports.len().saturating_sub(MOST_REPORTS));
    }
}

pub fn note_stalls(mut commands: Commands, clients: Query<(Entity, &RemoteClient, Has<Stalled>)>) {
    for (entity, client, was_stalled) in &clients {
        let is_loading = client.newest.is_none();
        match (was_stalled, is_loading || client.heard_at.elapsed() > STALLED_AFTER) {
            (false, true) => _ = commands.entity(entity).insert(Stalled),
            (true, false) => _ = commands.entity(entity).remove::<Stalled>(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
