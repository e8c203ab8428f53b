//! A player's end. It does nothing until there is a [`Connection`].

mod guards;
mod join;
mod partners;
mod playback;
mod send;

use std::{thread, time::Instant};

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    courier::LocalPlayer,
    id::{Id, PlayerId},
    level::LevelDownload,
    notice::Notice,
    schedule::{FrameDone, TakeOver},
    time::Clock,
};

use crate::{
    invite::Invite,
    protocol::{Roster, SentLevel, ToPlayer, ToServer},
    wire::{Arrival, Delivery, Peer, Probe, Wire},
};
use partners::Partner;

pub use join::{Identity, JoinError};

/// Bytes of the server's messages in one frame, with each verdict at its size in memory. The rest wait.
const MOST_IN_FRAME: usize = 1 << 20;

pub fn client(app: &mut App) {
    let is_connected = resource_exists::<Connection>;
    app.add_message::<Parted>()
        .add_systems(
            PreUpdate,
            (receive, partners::draw_partners, guards::draw_guards).chain().run_if(is_connected),
        )
        .add_systems(TakeOver, leave)
        .add_systems(FrameDone, send::send.run_if(is_connected));
}

/// The connection has ended, for this reason. It is still to be left.
#[derive(Message)]
pub struct Parted(pub String);

#[derive(Resource)]
pub struct Connection {
    /// It follows the host's, when that is replaced.
    pub invite: Invite,
    pub roster: Roster,
    /// The server runs in this process.
    pub is_host: bool,
    wire: Wire,
    server: Peer,
    opened: Instant,
    /// Seconds since then, and since the last frame. Other machines keep to the wall clock,
    /// whatever this one's frames are said to last.
    now: f64,
    dt: f64,
    feed: guards::GuardFeed,
    reported: send::Reported,
    leg: u8,
    /// The server's time at which the level began.
    began_at: f64,
    next_level: Option<SentLevel>,
}

impl Connection {
    fn new(wire: Wire, server: Peer, invite: Invite, level: &SentLevel) -> Self {
        let (roster, feed, reported) = default();
        Self {
            invite,
            roster,
            is_host: false,
            wire,
            server,
            opened: Instant::now(),
            now: 0.0,
            dt: 0.0,
            feed,
            reported,
            leg: level.leg,
            began_at: level.began_at,
            next_level: None,
        }
    }

    /// The level that the server has gone on to, which must be loaded in this frame.
    pub fn take_next_level(&mut self) -> Option<SentLevel> {
        let level = self.next_level.take()?;
        (self.leg, self.began_at) = (level.leg, level.began_at);
        (self.feed, self.reported) = default();
        let arrived = ToServer::Arrived { leg: self.leg, seconds: self.now };
        self.wire.send(self.server, Delivery::Reliable, &arrived);
        Some(level)
    }

    #[doc(hidden)]
    pub fn probe(&self) -> Probe<'_> {
        Probe { wire: &self.wire, peer: self.server }
    }
}

/// Closes the connection, and takes the other players away.
fn leave(world: &mut World) {
    // Its farewell takes a few frames, which a headset must not wait for.
    if let Some(connection) = world.remove_resource::<Connection>() {
        thread::spawn(move || drop(connection));
    }
    world.remove_resource::<LevelDownload>();
    world.resource_mut::<Clock>().server_time_drawn = None;
    for partner in world.query_filtered::<Entity, With<Partner>>().iter(world).collect::<Vec<_>>() {
        world.despawn(partner);
    }
}

fn receive(
    mut commands: Commands,
    me: Single<&PlayerId, With<LocalPlayer>>,
    mut connection: ResMut<Connection>,
    mut partners: Query<(Entity, &Id, &mut Partner)>,
    mut verdicts: MessageWriter<Verdict>,
    mut notices: MessageWriter<Notice>,
    mut partings: MessageWriter<Parted>,
) {
    let now = connection.opened.elapsed().as_secs_f64();
    (connection.dt, connection.now) = (now - connection.now, now);
    let (mut reports, mut taken) = (Vec::new(), 0);
    while taken < MOST_IN_FRAME
        && let Some((_, arrival)) = connection.wire.next()
    {
        let message = match arrival {
            Arrival::Message(bytes) => {
                taken += bytes.len();
                ToPlayer::decode(&bytes)
            }
            Arrival::Receiving(percent) => {
                match percent {
                    Some(percent) => commands.insert_resource(LevelDownload { percent }),
                    None => commands.remove_resource::<LevelDownload>(),
                }
                continue;
            }
            Arrival::Quiet(true) => {
                notices.write(Notice("Nothing is coming from the host. Waiting for them.".into()));
                continue;
            }
            Arrival::Disconnected => {
                partings.write(Parted("the connection to the host was lost".into()));
                break;
            }
            Arrival::Connected | Arrival::Quiet(false) => continue,
        };
        match message {
            Some(ToPlayer::Verdicts(news)) => {
                taken += size_of_val(&*news);
                // Each player has one marker, so made-up players would have any number.
                let is_from_nobody = |it: &Verdict| matches!(it, Verdict::Marked { by, .. } if connection.roster.iter().all(|(player, _)| player != by));
                verdicts.write_batch(
                    news.into_iter().filter(|it| it.is_valid() && !is_from_nobody(it)),
                );
            }
            Some(ToPlayer::Poses(leg, time, guards, theirs)) if leg == connection.leg => {
                connection.feed.receive(time as f64 / 1000.0, &guards);
                reports.extend(theirs.into_iter().filter(|(by, _)| by != *me));
            }
            Some(ToPlayer::Roster(roster, secret)) => {
                notices.write_batch(changes(&connection.roster, &roster));
                (connection.roster, connection.invite.secret) = (roster, secret);
            }
            Some(ToPlayer::TurnedAway(why)) => {
                partings.write(Parted(why.to_string()));
                break;
            }
            // What follows is about that level, so it waits for the next frame.
            Some(ToPlayer::Level(level)) => {
                connection.next_level = Some(level);
                break;
            }
            Some(ToPlayer::Welcome(_) | ToPlayer::Rules(_) | ToPlayer::Poses(..)) | None => {}
        }
    }
    partners::update(&connection.roster, &reports, &mut partners, &mut commands);
}

fn changes(before: &Roster, after: &Roster) -> Vec<Notice> {
    let missing = |from: &Roster, among: &Roster, verb| {
        let others = from.iter().filter(|entry| !among.contains(entry));
        others.map(|(_, name)| Notice(format!("{name} has {verb}."))).collect::<Vec<_>>()
    };
    if before.is_empty() {
        return Vec::new();
    }
    [missing(before, after, "left"), missing(after, before, "joined")].concat()
}

#[cfg(test)]
mod tests;
