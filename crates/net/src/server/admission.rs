//! Admits players, and removes them.

use std::time::Duration;

use bevy::prelude::*;
use parapet_core::{id::PlayerId, level::LevelRules, random::Seed};

use super::{clients::RemoteClient, listener::Listener, peers::ConnectedPeer};
use crate::{
    error::Rejection,
    protocol::{MOST_PLAYERS, ToPlayer, Welcome},
    transport::Delivery,
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a newcomer waits to learn whether a player with their key is their own dead connection,
/// or a second copy of their game.
const DUPLICATE_WAIT: Duration = Duration::from_secs(2);

pub fn remove_unwanted(
    mut commands: Commands,
    mut listener: ResMut<Listener>,
    clients: Query<(Entity, &RemoteClient)>,
) {
    let removed: Vec<_> = listener.removals.lock().iter().flat_map(|it| it.try_iter()).collect();
    for (entity, client) in &clients {
        let is_back = |connected: &ConnectedPeer| {
            connected.hello.as_ref().is_some_and(|(key, _)| key.is_some() && *key == client.key)
        };
        let why = if removed.contains(&client.player) {
            Rejection::Removed
        } else if client.is_flooding() {
            Rejection::Flooding
        } else if client.is_quiet && listener.peers.iter().any(is_back) {
            Rejection::Replaced
        } else {
            continue;
        };
        info!("Player {} was told that {why}.", client.player.0);
        listener.reject(client.peer, why);
        commands.entity(entity).despawn();
    }
}

/// One in a frame, so that each finds the slots as they are.
pub fn admit(
    mut commands: Commands,
    (seed, rules): (Res<Seed>, Res<LevelRules>),
    listener: ResMut<Listener>,
    clients: Query<&RemoteClient>,
) {
    let listener = listener.into_inner();
    let is_silent = |it: &mut ConnectedPeer| !it.is_admitted && it.hello.is_none();
    for connected in
        listener.peers.extract_if(.., |it| is_silent(it) && it.since.elapsed() > HELLO_TIMEOUT)
    {
        listener.endpoint.disconnect(connected.peer);
    }
    let ready = listener.peers.iter_mut().find_map(|connected| {
        let is_here = |key: Option<_>| key.is_some() && clients.iter().any(|it| it.key == key);
        let hello = connected
            .hello
            .take_if(|(key, _)| !is_here(*key) || connected.since.elapsed() > DUPLICATE_WAIT)?;
        connected.is_admitted = true;
        Some((connected.peer, hello))
    });
    let Some((peer, hello)) = ready else {
        return;
    };
    let slot = (0..MOST_PLAYERS).find(|slot| clients.iter().all(|client| client.slot != *slot));
    // A number is never reused, since items keep their maker's. It also gives a player their
    // colour, so it goes with their slot.
    let mut unused = (listener.last_player.0..u16::MAX).map(|last| PlayerId(last + 1));
    let player = slot
        .and_then(|slot| unused.find(|it| (it.0 - 1) % u16::from(MOST_PLAYERS) == u16::from(slot)));
    let (Some(slot), Some(player)) = (slot, player) else {
        return listener.reject(peer, Rejection::Full);
    };
    listener.last_player = player;
    let welcome = Welcome { player, slot, seed: seed.0, level: listener.level.clone() };
    listener.endpoint.send(peer, Delivery::Reliable, &ToPlayer::Welcome(welcome));
    info!("Player {} joined, as {name:?}.", player.0, name = hello.1.as_str());
    commands.spawn(RemoteClient::new(peer, player, hello, slot).standing_at(rules.start));
}

#[cfg(test)]
mod tests;
