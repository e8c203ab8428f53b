//! What a server's transport holds for the game, and for a player.

use std::{
    iter::from_fn,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use lightyear::prelude::MessageSender;

use super::{PATIENCE, loopback};
use crate::{
    invite::Invite,
    transport::{
        channels::{PeerLimits, send_chunks},
        command::{Delivery, Peer},
        endpoint::Endpoint,
        gate::Gate,
        handshake::enter,
        inbox::{Inbox, TransportEvent},
        socket::LinkActivity,
        stream::{Chunk, Outgoing},
    },
};

/// A server's endpoint and a player's, each with its name for the other.
fn connected() -> [(Endpoint, Peer); 2] {
    let gate = Gate::new();
    let (key, secret) = (gate.key, gate.secret);
    let (server, address) = Endpoint::listen(loopback(), Arc::new(Mutex::new(gate)), key).unwrap();
    let invite = Invite { addresses: vec![address], secret };
    let (socket, address, key) = enter(&invite, &false.into()).unwrap();
    [server, Endpoint::connect(socket, address, key).unwrap()].map(|endpoint| {
        let Some((peer, TransportEvent::Connected)) = endpoint.wait(PATIENCE) else {
            panic!("no connection")
        };
        (endpoint, peer)
    })
}

/// They end with the connection.
fn messages(endpoint: &Endpoint) -> impl Iterator<Item = Vec<u8>> {
    from_fn(|| Some(endpoint.wait(PATIENCE).unwrap().1))
        .take_while(|event| !matches!(event, TransportEvent::Disconnected))
        .filter_map(
            |event| if let TransportEvent::Message(bytes) = event { Some(bytes) } else { None },
        )
}

#[test]
fn an_empty_message_counts_towards_a_backlog_until_it_is_taken() {
    let (inbox, peer) = (Inbox::new(mpsc::channel().0), Entity::PLACEHOLDER);
    inbox.put(peer, TransportEvent::Message(Vec::new()));
    assert!(inbox.backlog(peer) >= size_of::<TransportEvent>());
    inbox.note_taken(peer, &TransportEvent::Message(Vec::new()));
    assert_eq!(inbox.backlog(peer), 0);
}

#[test]
fn unreliable_messages_are_dropped_while_64_kib_wait_for_the_game() {
    let [(server, peer), (player, host)] = connected();
    server.inbox.put(peer, TransportEvent::Message(vec![0; 64 << 10]));
    let (before, start) = (server.inbox.backlog(peer), Instant::now());
    player.send_bytes(host, Delivery::Unreliable, vec![1]);
    player.send_bytes(host, Delivery::Reliable, vec![2; 100]);
    while server.inbox.backlog(peer) < before + 100 {
        assert!(start.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(messages(&server).nth(1), Some(vec![2; 100]));
    player.send_bytes(host, Delivery::Unreliable, vec![3]);
    assert_eq!(messages(&server).next(), Some(vec![3]));
}

#[test]
fn a_player_who_is_being_disconnected_hears_the_last_messages_and_is_not_heard() {
    let [(server, peer), (player, host)] = connected();
    server.disconnect(peer);
    server.send_bytes(peer, Delivery::Reliable, vec![1]);
    assert_eq!(messages(&player).next(), Some(vec![1]));
    player.send_bytes(host, Delivery::Reliable, vec![2]);
    drop(player);
    assert_eq!(messages(&server).next(), None);
}

#[test]
fn a_long_message_leaves_a_few_chunks_at_a_time() {
    for (limits, chunks) in [(PeerLimits::SERVER, 12), (PeerLimits::CLIENT, 4)] {
        let (mut world, mut outgoing) = (World::new(), Outgoing::default());
        outgoing.push(vec![0; 100_000]);
        world.insert_resource(limits);
        let link = (outgoing, LinkActivity::default(), MessageSender::<Chunk>::default());
        let link = world.spawn(link).id();
        world.run_system_once(send_chunks).unwrap();
        assert_eq!(world.get_mut::<Outgoing>(link).unwrap().next_chunk().unwrap().number, chunks);
    }
}
