//! Sends each player one packet in a batch: the verdicts, the guards and the other players.

use bevy::prelude::*;
use parapet_core::{authority::Verdict, guard::Guard, id::Id, time::Clock};

use super::{clients::RemoteClient, host::lock, listener::Listener};
use crate::{
    guards::SendQueue,
    protocol::{Batching, MOST_VERDICTS, PlayerRoster, ToPlayer},
    transport::Delivery,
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
pub struct SendState {
    verdicts: Vec<Verdict>,
    roster: PlayerRoster,
    batching: Batching,
    batches: u64,
    epoch: u8,
    send_queue: SendQueue,
    /// Bytes besides guards in the fullest player's recent batches.
    load: f32,
}

pub fn send(
    clock: Res<Clock>,
    listener: Res<Listener>,
    mut verdicts: MessageReader<Verdict>,
    mut clients: Query<(&Id, &mut RemoteClient)>,
    all_guards: Query<(&Id, &Guard)>,
    mut state: Local<SendState>,
) {
    let epoch = listener.level.epoch;
    if std::mem::replace(&mut state.epoch, epoch) != epoch {
        state.verdicts.clear();
    }
    state.verdicts.extend(verdicts.read().cloned());
    if !state.batching.is_due() {
        return;
    }
    state.batches += 1;
    if state.batches.is_multiple_of(REMINDER) {
        for (_, mut client) in clients.iter_mut().filter(|(_, client)| client.reports.is_empty()) {
            client.reports = client.newest.iter().cloned().collect();
        }
    }
    let (time, room) = ((clock.time * 1000.0).round() as u64, BUDGET - state.load);
    let (guards, mut fullest) = (state.send_queue.pack(&all_guards, room), 0);
    let roster: PlayerRoster =
        clients.iter().sort::<&Id>().map(|(_, it)| (it.player, it.name.clone())).collect();
    for (_, client) in &clients {
        let send =
            |delivery, message: &ToPlayer| listener.endpoint.send(client.peer, delivery, message);
        if roster != state.roster {
            send(
                Delivery::Reliable,
                &ToPlayer::Roster(roster.clone(), lock(&listener.gate).secret),
            );
        }
        let news: Vec<_> = state
            .verdicts
            .iter()
            .filter(|it| it.is_news(|player| player == client.player))
            .cloned()
            .collect();
        let told = bytes_in(&news);
        for news in news.chunks(MOST_VERDICTS) {
            send(Delivery::Reliable, &ToPlayer::Verdicts(news.to_vec()));
        }
        let others =
            clients.iter().map(|(_, other)| other).filter(|other| other.player != client.player);
        let reports =
            others.flat_map(|other| other.reports.iter().map(|it| (other.player, it.clone())));
        let reports: Vec<_> = reports.collect();
        fullest = fullest.max(told + bytes_in(&reports));
        let mut poses = (guards.clone(), Vec::new());
        for report in reports {
            if bytes_in(&(&poses, &report)) > LARGEST_POSES {
                let (guards, reports) = std::mem::take(&mut poses);
                send(Delivery::Unreliable, &ToPlayer::Poses(epoch, time, guards, reports));
            }
            poses.1.push(report);
        }
        send(Delivery::Unreliable, &ToPlayer::Poses(epoch, time, poses.0, poses.1));
    }
    state.load = state.load.lerp(fullest as f32, RECENCY);
    listener.endpoint.flush();
    clients.iter_mut().for_each(|(_, mut client)| client.reports.clear());
    state.verdicts.clear();
    state.roster = roster;
}

fn bytes_in(message: &impl serde::Serialize) -> usize {
    postcard::experimental::serialized_size(message).unwrap_or_default()
}
