//! The game's handle on the transport's thread, for a server or for a player.

use std::{
    io,
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::prelude::*;
use lightyear::prelude::{client, server, *};
use serde::Serialize;
use socket::{LinkActivity, SocketIo};

use super::{
    command::{Delivery, Peer, WorkerCommand},
    gate::Gate,
    handshake::CryptoKey,
    inbox::{Inbox, TransportEvent},
    socket::{self, TIMEOUT},
    worker,
};

/// Never changes: versions are told apart in the handshake, which can say so.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"PARAPET!");

pub struct Endpoint {
    pub(super) commands: mpsc::Sender<WorkerCommand>,
    events: Mutex<mpsc::Receiver<(Peer, TransportEvent)>>,
    pub(super) inbox: Inbox,
    thread: Option<JoinHandle<()>>,
}

impl Endpoint {
    /// Also returns the address that was bound, which has the real port in place of 0.
    pub fn listen(
        address: SocketAddr,
        gate: Arc<Mutex<Gate>>,
        key: CryptoKey,
    ) -> io::Result<(Self, SocketAddr)> {
        let udp = socket::bind(address)?;
        let bound = udp.local_addr()?;
        let config = server::NetcodeConfig {
            max_clients: socket::MOST_LINKS,
            client_timeout_secs: TIMEOUT.as_secs() as i32,
            protocol_id: PROTOCOL_ID,
            private_key: key,
            // Behind a router, the address that friends use is not the one that is bound.
            server_addr_check: false,
            ..default()
        };
        let endpoint = Self::start(worker::EndpointKind::Server, move |world| {
            let entity = world.spawn((server::NetcodeServer::new(config), Linked)).id();
            world.insert_resource(SocketIo::of_server(udp, gate, entity));
            world.trigger(server::Start { entity });
            entity
        })?;
        Ok((endpoint, bound))
    }

    /// `udp` has completed the handshake.
    pub fn connect(udp: UdpSocket, server: SocketAddr, key: CryptoKey) -> io::Result<Self> {
        let authentication = Authentication::Manual {
            server_addr: server,
            client_id: rand::random(),
            private_key: key,
            protocol_id: PROTOCOL_ID,
        };
        let config = client::NetcodeConfig {
            client_timeout_secs: TIMEOUT.as_secs() as i32,
            // Expiry goes by the wall clock, which two machines may disagree on.
            token_expire_secs: -1,
            ..default()
        };
        let netcode =
            client::NetcodeClient::new(authentication, config).map_err(io::Error::other)?;
        Self::start(worker::EndpointKind::Client, move |world| {
            let entity = world
                .spawn((Client, netcode, Link::default(), Linked, LinkActivity::default()))
                .id();
            world.insert_resource(SocketIo::of_client(udp, server, entity));
            world.trigger(Connect { entity });
            entity
        })
    }

    fn start(
        role: worker::EndpointKind,
        open: impl FnOnce(&mut World) -> Entity + Send + 'static,
    ) -> io::Result<Self> {
        let (commands, pending) = mpsc::channel();
        let (arrived, events) = mpsc::channel();
        let inbox = Inbox::new(arrived);
        let shared = inbox.clone();
        let thread = thread::Builder::new()
            .name("transport".into())
            .spawn(move || worker::run(role, open, shared, &pending))?;
        Ok(Self { commands, events: Mutex::new(events), inbox, thread: Some(thread) })
    }

    /// It leaves with the next packet. If the connection has gone, that arrives as news of its own.
    pub fn send(&self, to: Peer, delivery: Delivery, message: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            self.send_bytes(to, delivery, bytes);
        }
    }

    pub(super) fn send_bytes(&self, to: Peer, delivery: Delivery, bytes: Vec<u8>) {
        self.commands.send(WorkerCommand::Send(to, delivery, bytes)).ok();
    }

    /// A server's packets leave when it says. A player's leave by the clock.
    pub fn flush(&self) {
        self.commands.send(WorkerCommand::Flush).ok();
    }

    /// What has been sent still has a moment in which to arrive. Nothing more is heard.
    pub fn disconnect(&self, peer: Peer) {
        self.commands.send(WorkerCommand::Disconnect(peer)).ok();
    }

    pub fn next(&self) -> Option<(Peer, TransportEvent)> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&self, longest: Duration) -> Option<(Peer, TransportEvent)> {
        let (peer, event) = self.events.lock().ok()?.recv_timeout(longest).ok()?;
        self.inbox.note_taken(peer, &event);
        Some((peer, event))
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.commands.send(WorkerCommand::Close).ok();
        self.thread.take().map(JoinHandle::join);
    }
}
