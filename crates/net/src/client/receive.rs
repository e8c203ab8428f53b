//! Handles the server's messages, a frame's worth at a time.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    courier::LocalPlayer,
    id::{Id, PlayerId},
    level::LevelDownload,
    notice::Notice,
};
use partners::Partner;

use super::{
    connection::{Connection, ConnectionEnded},
    partners,
};
use crate::{
    protocol::{PlayerRoster, ToPlayer},
    transport::TransportEvent,
};

/// Bytes of the server's messages in one frame, with each verdict at its size in memory. The rest wait.
pub const MOST_IN_FRAME: usize = 1 << 20;

pub fn receive(
    mut commands: Commands,
    me: Single<&PlayerId, With<LocalPlayer>>,
    mut connection: ResMut<Connection>,
    mut partners: Query<(Entity, &Id, &mut Partner)>,
    mut verdicts: MessageWriter<Verdict>,
    mut notices: MessageWriter<Notice>,
    mut endings: MessageWriter<ConnectionEnded>,
) {
    let now = connection.opened.elapsed().as_secs_f64();
    (connection.dt, connection.now) = (now - connection.now, now);
    let (mut reports, mut taken) = (Vec::new(), 0);
    while taken < MOST_IN_FRAME
        && connection.next_level.is_none()
        && let Some((_, event)) = connection.endpoint.next()
    {
        let message = match event {
            TransportEvent::Message(bytes) => {
                taken += bytes.len();
                ToPlayer::decode(&bytes)
            }
            TransportEvent::Receiving(percent) => {
                match percent {
                    Some(percent) => commands.insert_resource(LevelDownload { percent }),
                    None => commands.remove_resource::<LevelDownload>(),
                }
                continue;
            }
            TransportEvent::Quiet(true) => {
                notices.write(Notice("Nothing is coming from the host. Waiting for them.".into()));
                continue;
            }
            TransportEvent::Disconnected => {
                endings.write(ConnectionEnded("the connection to the host was lost".into()));
                break;
            }
            TransportEvent::Connected | TransportEvent::Quiet(false) => continue,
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
            Some(ToPlayer::Poses(epoch, time, guards, theirs)) if epoch == connection.epoch => {
                connection.feed.receive(time as f64 / 1000.0, &guards);
                reports.extend(theirs.into_iter().filter(|(by, _)| by != *me));
            }
            Some(ToPlayer::Roster(roster, secret)) => {
                notices.write_batch(changes(&connection.roster, &roster));
                (connection.roster, connection.invite.secret) = (roster, secret);
            }
            Some(ToPlayer::Rejected(why)) => {
                endings.write(ConnectionEnded(why.to_string()));
                break;
            }
            // What follows is about that level, so it waits until the level has been entered.
            Some(ToPlayer::Level(level)) => connection.next_level = Some(level),
            Some(ToPlayer::Welcome(_) | ToPlayer::Rules(_) | ToPlayer::Poses(..)) | None => {}
        }
    }
    partners::update(&connection.roster, &reports, &mut partners, &mut commands);
}

fn changes(before: &PlayerRoster, after: &PlayerRoster) -> Vec<Notice> {
    let missing = |from: &PlayerRoster, among: &PlayerRoster, verb| {
        let others = from.iter().filter(|entry| !among.contains(entry));
        others.map(|(_, name)| Notice(format!("{name} has {verb}."))).collect::<Vec<_>>()
    };
    if before.is_empty() {
        return Vec::new();
    }
    [missing(before, after, "left"), missing(after, before, "joined")].concat()
}
