//! A player's end: joining, and then sending claims and poses, and taking in the answers.

use std::{
    io,
    net::SocketAddr,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use parapet_core::{
    Avatar, Claimed, Custody, FrameDone, GunParts, Id, LocalPlayer, Notice, PlayerId, Pose, Verdict,
};

use crate::{
    Invite, Welcome,
    guards::{GuardFeed, draw_guards},
    partners::{Partner, draw_partners},
    protocol::{Batching, Rejection, ToPlayer, ToServer, VERSION},
    report::Report,
    wire::{Arrival, Delivery, Peer, Wire},
};

/// Long enough for a large level to arrive, once the server has answered at all.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(60);

/// Needs a [`Connection`] resource.
pub fn client(app: &mut App) {
    app.init_resource::<GuardFeed>()
        .init_resource::<Pace>()
        .add_systems(PreUpdate, (time_frame, receive, draw_partners, draw_guards).chain())
        .add_systems(FrameDone, send);
}

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("cannot open a UDP socket: {0}")]
    Socket(#[from] io::Error),
    #[error(
        "no answer from {0}. The game may have ended, the invite may be from an earlier game, \
         or a firewall may be blocking that UDP port"
    )]
    NoAnswer(SocketAddr),
    #[error("cannot join: {0}")]
    TurnedAway(#[from] Rejection),
}

#[derive(Resource)]
pub struct Connection {
    wire: Wire,
    server: Peer,
    opened: Instant,
}

impl Connection {
    /// Waits until the server has let this player in. `assets` is their fingerprint.
    pub fn join(invite: &Invite, assets: u64) -> Result<(Self, Welcome), JoinError> {
        let wire = Wire::connect(invite)?;
        let opened = Instant::now();
        while let Some(arrival) = wire.wait(WELCOME_TIMEOUT.saturating_sub(opened.elapsed())) {
            match arrival {
                Arrival::Connected(server) => {
                    wire.send(
                        server,
                        Delivery::Reliable,
                        &ToServer::Hello { version: VERSION, assets },
                    );
                }
                Arrival::Message(server, bytes) => match postcard::from_bytes(&bytes) {
                    Ok(ToPlayer::Welcome(welcome)) => {
                        return Ok((Self { wire, server, opened }, welcome));
                    }
                    Ok(ToPlayer::TurnedAway(why)) => return Err(why.into()),
                    _ => {}
                },
                Arrival::Disconnected(_) => break,
            }
        }
        Err(JoinError::NoAnswer(invite.address))
    }

    pub(crate) fn seconds_open(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }
}

/// Other machines keep to the wall clock, whatever this one's frames are said to last.
#[derive(Resource, Default)]
pub struct Pace {
    pub dt: f64,
    now: f64,
}

fn time_frame(connection: Res<Connection>, mut pace: ResMut<Pace>) {
    let now = connection.seconds_open();
    *pace = Pace { dt: now - pace.now, now };
}

fn receive(
    world: &mut World,
    partners: &mut QueryState<(Entity, &Id), With<Partner>>,
    mut roster: Local<Vec<PlayerId>>,
) {
    while let Some(arrival) = world.resource::<Connection>().wire.next() {
        let message = match arrival {
            Arrival::Message(_, bytes) => postcard::from_bytes(&bytes),
            Arrival::Connected(_) => continue,
            Arrival::Disconnected(_) => {
                world.write_message(Notice("The connection to the host has ended.".into()));
                world.write_message(AppExit::error());
                continue;
            }
        };
        match message {
            Ok(ToPlayer::Verdicts(verdicts)) => {
                world.write_message_batch(verdicts.into_iter().filter(Verdict::is_sound));
            }
            Ok(ToPlayer::World(time, guards)) if time.is_finite() => {
                world.resource_mut::<GuardFeed>().receive(time, &guards);
            }
            // A partner appears with their first report, so never at a made-up place.
            Ok(ToPlayer::Report(player, report))
                if report.is_sound() && roster.contains(&player) =>
            {
                let known = partners.iter(world).find(|(_, id)| id.maker() == player);
                let partner = match known {
                    Some((partner, _)) => partner,
                    None => world.spawn((Id::from(player), Partner::default())).id(),
                };
                if let Some(mut partner) = world.get_mut::<Partner>(partner) {
                    partner.receive(*report);
                }
            }
            Ok(ToPlayer::Roster(present)) => {
                let gone = partners.iter(world).filter(|(_, id)| !present.contains(&id.maker()));
                for partner in gone.map(|(partner, _)| partner).collect::<Vec<_>>() {
                    world.despawn(partner);
                }
                if !roster.is_empty() {
                    let change = if present.len() > roster.len() { "joined" } else { "left" };
                    world.write_message(Notice(format!("A courier has {change}.")));
                }
                *roster = present;
            }
            _ => {}
        }
    }
}

fn send(
    me: Res<PlayerId>,
    connection: Res<Connection>,
    mut claims: MessageReader<Claimed>,
    avatar: Single<&Avatar, With<LocalPlayer>>,
    items: Query<(&Id, &Custody, &Pose, Option<&GunParts>)>,
    mut batching: Local<Batching>,
) {
    let claims: Vec<_> = claims.read().map(|claimed| claimed.claim.clone()).collect();
    // A shot should not wait, and a script may stop running frames at any time.
    if !batching.is_due() && claims.is_empty() {
        return;
    }
    let mine = [Custody::Carried(*me), Custody::Loose(*me)].into_iter().flat_map(|kept| {
        let alike = items.iter().filter(move |(_, custody, ..)| **custody == kept);
        alike.map(|(&id, _, &pose, parts)| (id, pose, parts.copied().unwrap_or_default()))
    });
    let report = ToServer::Report(Report::new(connection.seconds_open(), &avatar, mine).into());
    connection.wire.send(connection.server, Delivery::Unreliable, &report);
    if !claims.is_empty() {
        connection.wire.send(connection.server, Delivery::Reliable, &ToServer::Claims(claims));
    }
}
