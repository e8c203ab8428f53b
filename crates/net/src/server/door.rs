//! Lets players in, and turns them out.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use parapet_core::{avatar::PlayerKey, id::PlayerId, level::LevelRules, random::Seed};

use super::{Listener, guests::Guest};
use crate::{
    name::PlayerName,
    protocol::{MOST_PLAYERS, Rejection, ToPlayer, Welcome},
    wire::{Delivery, Peer},
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a newcomer waits to learn whether a player with their key is their own dead connection,
/// or a second copy of their game.
const DOUBLE_WAIT: Duration = Duration::from_secs(2);

pub type Hello = (Option<PlayerKey>, PlayerName);

pub struct Caller {
    pub peer: Peer,
    since: Instant,
    /// Until they are answered.
    pub hello: Option<Hello>,
    is_in: bool,
}

impl Caller {
    pub fn new(peer: Peer) -> Self {
        Self { peer, since: Instant::now(), hello: None, is_in: false }
    }
}

pub fn remove_unwanted(
    mut commands: Commands,
    mut listener: ResMut<Listener>,
    guests: Query<(Entity, &Guest)>,
) {
    let removed: Vec<_> = listener.removals.lock().iter().flat_map(|it| it.try_iter()).collect();
    for (entity, guest) in &guests {
        let is_back = |caller: &Caller| {
            caller.hello.as_ref().is_some_and(|(key, _)| key.is_some() && *key == guest.key)
        };
        let why = if removed.contains(&guest.player) {
            Rejection::Removed
        } else if guest.is_flooding() {
            Rejection::Flooding
        } else if guest.is_quiet && listener.callers.iter().any(is_back) {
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
    (seed, rules): (Res<Seed>, Res<LevelRules>),
    listener: ResMut<Listener>,
    guests: Query<&Guest>,
) {
    let listener = listener.into_inner();
    let is_mute = |it: &mut Caller| !it.is_in && it.hello.is_none();
    for caller in
        listener.callers.extract_if(.., |it| is_mute(it) && it.since.elapsed() > HELLO_TIMEOUT)
    {
        listener.wire.disconnect(caller.peer);
    }
    let ready = listener.callers.iter_mut().find_map(|caller| {
        let is_here = |key: Option<_>| key.is_some() && guests.iter().any(|it| it.key == key);
        let hello = caller
            .hello
            .take_if(|(key, _)| !is_here(*key) || caller.since.elapsed() > DOUBLE_WAIT)?;
        caller.is_in = true;
        Some((caller.peer, hello))
    });
    let Some((peer, hello)) = ready else {
        return;
    };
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
    info!("Player {} joined, as {name:?}.", player.0, name = hello.1.as_str());
    commands.spawn(Guest::new(peer, player, hello, seat).standing_at(rules.start));
}

#[cfg(test)]
mod tests;
