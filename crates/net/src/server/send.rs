//! Sends each player one packet in a batch: the verdicts, the guards and the other players.

use bevy::prelude::*;
use parapet_core::{authority::Verdict, guard::Guard, id::Id, time::Clock};

use super::{Listener, guests::Guest, host::lock};
use crate::{
    guards::SendQueue,
    protocol::{Batching, MOST_VERDICTS, Roster, ToPlayer},
    wire::Delivery,
};

/// Batches between repeats of the last report of a player who has stopped making them.
const REMINDER: u64 = 15;
/// Bytes in a batch that leave room within 128 kbit/s for headers and for sending again.
const BUDGET: f32 = 385.0;
/// Bytes in one message of poses, which must fit in a packet.
const LARGEST_POSES: usize = 1000;
/// The latest batch's share in the running mean of their sizes.
const RECENCY: f32 = 0.05;

#[derive(Default)]
pub struct Outbox {
    verdicts: Vec<Verdict>,
    roster: Roster,
    batching: Batching,
    batches: u64,
    leg: u8,
    send_queue: SendQueue,
    /// Bytes besides guards in the fullest player's recent batches.
    load: f32,
}

pub fn send(
    clock: Res<Clock>,
    listener: Res<Listener>,
    mut verdicts: MessageReader<Verdict>,
    mut guests: Query<(&Id, &mut Guest)>,
    all_guards: Query<(&Id, &Guard)>,
    mut outbox: Local<Outbox>,
) {
    let leg = listener.level.leg;
    if std::mem::replace(&mut outbox.leg, leg) != leg {
        outbox.verdicts.clear();
    }
    outbox.verdicts.extend(verdicts.read().cloned());
    if !outbox.batching.is_due() {
        return;
    }
    outbox.batches += 1;
    if outbox.batches.is_multiple_of(REMINDER) {
        for (_, mut guest) in guests.iter_mut().filter(|(_, guest)| guest.reports.is_empty()) {
            guest.reports = guest.newest.iter().cloned().collect();
        }
    }
    let (time, room) = ((clock.time * 1000.0).round() as u64, BUDGET - outbox.load);
    let (guards, mut fullest) = (outbox.send_queue.pack(&all_guards, room), 0);
    let roster: Roster =
        guests.iter().sort::<&Id>().map(|(_, it)| (it.player, it.name.clone())).collect();
    for (_, guest) in &guests {
        let send = |delivery, message: &ToPlayer| listener.wire.send(guest.peer, delivery, message);
        if roster != outbox.roster {
            send(
                Delivery::Reliable,
                &ToPlayer::Roster(roster.clone(), lock(&listener.gate).secret),
            );
        }
        let news: Vec<_> = outbox
            .verdicts
            .iter()
            .filter(|it| it.is_news(|player| player == guest.player))
            .cloned()
            .collect();
        let told = bytes_in(&news);
        for news in news.chunks(MOST_VERDICTS) {
            send(Delivery::Reliable, &ToPlayer::Verdicts(news.to_vec()));
        }
        let others =
            guests.iter().map(|(_, other)| other).filter(|other| other.player != guest.player);
        let reports =
            others.flat_map(|other| other.reports.iter().map(|it| (other.player, it.clone())));
        let reports: Vec<_> = reports.collect();
        fullest = fullest.max(told + bytes_in(&reports));
        let mut poses = (guards.clone(), Vec::new());
        for report in reports {
            if bytes_in(&(&poses, &report)) > LARGEST_POSES {
                let (guards, reports) = std::mem::take(&mut poses);
                send(Delivery::Unreliable, &ToPlayer::Poses(leg, time, guards, reports));
            }
            poses.1.push(report);
        }
        send(Delivery::Unreliable, &ToPlayer::Poses(leg, time, poses.0, poses.1));
    }
    outbox.load = outbox.load.lerp(fullest as f32, RECENCY);
    listener.wire.flush();
    guests.iter_mut().for_each(|(_, mut guest)| guest.reports.clear());
    outbox.verdicts.clear();
    outbox.roster = roster;
}

fn bytes_in(message: &impl serde::Serialize) -> usize {
    postcard::experimental::serialized_size(message).unwrap_or_default()
}
