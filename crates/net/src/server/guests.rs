//! Lets players in and out, and takes in what they send.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use parapet_core::{
    Avatar, Callsign, Claimed, Clock, Files, Id, LevelRules, PlayerId, Pose, Seat, Seed, Stalled,
};

use super::Listener;
use crate::{
    PlayerName, Welcome,
    protocol::{MOST_PLAYERS, Rejection, ToPlayer, ToServer},
    report::Report,
    wire::{Arrival, Delivery, Peer},
};

/// From one player. Two guns on automatic make about 100, and an outage saves up ten seconds' worth.
const MOST_CLAIMS_A_SECOND: usize = 1500;
/// Passed on in one batch.
const MOST_REPORTS: usize = 3;
const HELLO_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a newcomer waits to learn whether their namesake is their own dead connection.
const NAMESAKE_WAIT: Duration = Duration::from_secs(2);

/// Without a report.
const STALLED_AFTER: Duration = Duration::from_secs(10);

pub struct Caller {
    pub peer: Peer,
    since: Instant,
    /// Their assets' fingerprint and their name, until they are answered.
    hello: Option<(u64, PlayerName)>,
    is_in: bool,
}

#[derive(Component)]
pub struct Guest {
    pub peer: Peer,
    pub player: PlayerId,
    pub name: PlayerName,
    /// Those that the others have yet to be sent.
    pub reports: Vec<Report>,
    /// The newest of all, for whoever joins while they make no more.
    pub newest: Option<Report>,
    heard_at: Instant,
    /// When, by their own clock, they had this level loaded. Until then they are not heeded.
    arrived_at: Option<f64>,
    seat: u8,
    is_quiet: bool,
    /// A second of the clock, and the claims made in it.
    claims: (u64, usize),
}

pub fn receive(
    mut commands: Commands,
    clock: Res<Clock>,
    mut listener: ResMut<Listener>,
    mut guests: Query<(Entity, &mut Guest, &mut Avatar)>,
    mut claims: MessageWriter<Claimed>,
) {
    while let Some(arrival) = listener.wire.next() {
        let (Arrival::Connected(peer)
        | Arrival::Message(peer, _)
        | Arrival::Quiet(peer, _)
        | Arrival::Disconnected(peer)) = arrival;
        let guest = guests.iter_mut().find(|(_, guest, _)| guest.peer == peer);
        match (arrival, guest) {
            (Arrival::Connected(_), _) => {
                listener.callers.push(Caller {
                    peer,
                    since: Instant::now(),
                    hello: None,
                    is_in: false,
                });
            }
            (Arrival::Disconnected(_), guest) => {
                listener.callers.retain(|caller| caller.peer != peer);
                if let Some((entity, guest, _)) = guest {
                    info!("Player {} left.", guest.player.0);
                    commands.entity(entity).try_despawn();
                }
            }
            (Arrival::Quiet(_, is_quiet), Some((_, mut guest, _))) => guest.is_quiet = is_quiet,
            (Arrival::Quiet(..), None) => {}
            (Arrival::Message(_, bytes), guest) => match (postcard::from_bytes(&bytes), guest) {
                (Ok(ToServer::Hello { assets, name }), None) => {
                    if let Some(caller) = listener.callers.iter_mut().find(|it| it.peer == peer) {
                        caller.hello = Some((assets, name));
                    }
                }
                (Ok(ToServer::Report(report)), Some((_, mut guest, mut avatar))) => {
                    guest.hear(*report, &mut avatar)
                }
                (Ok(ToServer::Arrived { leg, seconds }), Some((_, mut guest, _)))
                    if leg == listener.level.leg =>
                {
                    guest.arrived_at = Some(seconds)
                }
                (Ok(ToServer::Claims(made)), Some((_, mut guest, _))) => {
                    let second = clock.time as u64;
                    let so_far = if guest.claims.0 == second { guest.claims.1 } else { 0 };
                    guest.claims = (second, so_far + made.len());
                    if guest.claims.1 <= MOST_CLAIMS_A_SECOND && guest.arrived_at.is_some() {
                        claims.write_batch(
                            made.into_iter().map(|claim| Claimed { by: guest.player, claim }),
                        );
                    }
                }
                _ => {}
            },
        }
    }
}

impl Guest {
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
        let start = Seat(self.seat).beside(first);
        let avatar = Avatar { feet: start.pos, head: start * Pose::at(Vec3::Y), ..default() };
        (Id::from(self.player), Callsign(self.name.as_str().into()), avatar, self)
    }

    fn hear(&mut self, report: Report, drawn: &mut Avatar) {
        let newest = self.newest.as_ref().map(Report::seconds);
        let is_news = self.arrived_at.is_some_and(|then| report.seconds() >= then)
            && Some(report.seconds()) != newest;
        let Some(avatar) = report.avatar().filter(|_| is_news) else {
            return;
        };
        if Some(report.seconds()) > newest {
            (self.newest, self.heard_at, *drawn) = (Some(report.clone()), Instant::now(), avatar);
        }
        self.reports.push(report);
        self.reports.drain(..self.reports.len().saturating_sub(MOST_REPORTS));
    }
}

pub fn note_stalls(mut commands: Commands, guests: Query<(Entity, &Guest, Has<Stalled>)>) {
    for (entity, guest, was_stalled) in &guests {
        match (was_stalled, guest.heard_at.elapsed() > STALLED_AFTER) {
            (false, true) => _ = commands.entity(entity).insert(Stalled),
            (true, false) => _ = commands.entity(entity).remove::<Stalled>(),
            _ => {}
        }
    }
}

pub fn remove_unwanted(
    mut commands: Commands,
    mut listener: ResMut<Listener>,
    guests: Query<(Entity, &Guest)>,
) {
    let removed: Vec<_> = listener.removals.lock().iter().flat_map(|it| it.try_iter()).collect();
    for (entity, guest) in &guests {
        let is_back =
            |caller: &Caller| caller.hello.as_ref().is_some_and(|(_, name)| *name == guest.name);
        let why = if removed.contains(&guest.player) {
            Rejection::Removed
        } else if guest.claims.1 > MOST_CLAIMS_A_SECOND {
            Rejection::Flooding
        } else if guest.is_quiet
            && !guest.name.as_str().is_empty()
            && listener.callers.iter().any(is_back)
        {
            Rejection::Replaced
        } else {
            continue;
        };
        info!("Player {} was told that {why}.", guest.player.0);
        listener.turn_away(guest.peer, why);
        commands.entity(entity).despawn();
    }
}

/// One in a frame, so that each finds the seats as they are.
pub fn greet(
    mut commands: Commands,
    (files, seed, rules): (Res<Files>, Res<Seed>, Res<LevelRules>),
    listener: ResMut<Listener>,
    guests: Query<&Guest>,
) {
    let listener = listener.into_inner();
    for caller in
        listener.callers.extract_if(.., |it| !it.is_in && it.since.elapsed() > HELLO_TIMEOUT)
    {
        listener.wire.disconnect(caller.peer);
    }
    let ready = listener.callers.iter_mut().find_map(|caller| {
        let has_namesake = |name: &PlayerName| {
            !name.as_str().is_empty() && guests.iter().any(|it| it.name == *name)
        };
        let hello = caller
            .hello
            .take_if(|(_, name)| !has_namesake(name) || caller.since.elapsed() > NAMESAKE_WAIT)?;
        caller.is_in = true;
        Some((caller.peer, hello))
    });
    let Some((peer, (assets, name))) = ready else {
        return;
    };
    if assets != files.fingerprint() {
        return listener.turn_away(peer, Rejection::Assets);
    }
    let seat = (0..MOST_PLAYERS).find(|seat| guests.iter().all(|guest| guest.seat != *seat));
    // A number is never reused, since items keep their maker's. It also gives a player their
    // colour, so it goes with their seat.
    let mut unused = (listener.last_player.0..u16::MAX).map(|last| PlayerId(last + 1));
    let player = seat
        .and_then(|seat| unused.find(|it| (it.0 - 1) % u16::from(MOST_PLAYERS) == u16::from(seat)));
    let (Some(seat), Some(player)) = (seat, player) else {
        return listener.turn_away(peer, Rejection::Full);
    };
    listener.last_player = player;
    let welcome = Welcome { player, seat, seed: seed.0, level: listener.level.clone() };
    listener.wire.send(peer, Delivery::Reliable, &ToPlayer::Welcome(welcome));
    info!("Player {} joined, as {name:?}.", player.0, name = name.as_str());
    let guest = Guest {
        peer,
        player,
        name,
        seat,
        reports: Vec::new(),
        newest: None,
        heard_at: Instant::now(),
        arrived_at: Some(0.0),
        is_quiet: false,
        claims: (0, 0),
    };
    commands.spawn(guest.standing_at(rules.start));
}
