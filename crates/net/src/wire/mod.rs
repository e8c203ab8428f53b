//! Encrypted UDP through lightyear. It runs in a small app on a thread of its own, so that a
//! game which is loading, hitching or waiting for a script's next line stays connected.

pub mod approval;
mod channels;
mod fragments;
mod gate;
mod inbox;
pub mod knock;
mod probe;
mod pump;
mod socket;
mod stream;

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

pub use gate::Gate;
pub use inbox::Arrival;
use inbox::Inbox;
pub use probe::Probe;
use socket::{Socket, Traffic};

/// Never changes: versions are told apart at the gate, which can say so.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"PARAPET!");
const TIMEOUT: Duration = Duration::from_secs(10);

pub type Peer = Entity;

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Reliable,
    /// It must fit in a packet.
    Unreliable,
    /// Unreliable, and replaced by the next one if that comes before the next packet leaves.
    Latest,
}

enum Order {
    Send(Peer, Delivery, Vec<u8>),
    /// For tests, whatever the stream has come to.
    SendChunk(Peer, stream::Chunk),
    Flush,
    Disconnect(Peer),
    Close,
}

pub struct Wire {
    orders: mpsc::Sender<Order>,
    arrivals: Mutex<mpsc::Receiver<(Peer, Arrival)>>,
    inbox: Inbox,
    thread: Option<JoinHandle<()>>,
}

impl Wire {
    /// Also returns the address that was bound, which has the real port in place of 0.
    pub fn listen(
        address: SocketAddr,
        gate: Arc<Mutex<Gate>>,
        key: knock::Key,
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
        let wire = Self::start(pump::End::Server, move |world| {
            let entity = world.spawn((server::NetcodeServer::new(config), Linked)).id();
            world.insert_resource(Socket::of_server(udp, gate, entity));
            world.trigger(server::Start { entity });
            entity
        })?;
        Ok((wire, bound))
    }

    /// `udp` has been let through the server's gate.
    pub fn connect(udp: UdpSocket, server: SocketAddr, key: knock::Key) -> io::Result<Self> {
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
        Self::start(pump::End::Client, move |world| {
            let entity =
                world.spawn((Client, netcode, Link::default(), Linked, Traffic::default())).id();
            world.insert_resource(Socket::of_client(udp, server, entity));
            world.trigger(Connect { entity });
            entity
        })
    }

    fn start(
        end: pump::End,
        open: impl FnOnce(&mut World) -> Entity + Send + 'static,
    ) -> io::Result<Self> {
        let (orders, pending) = mpsc::channel();
        let (arrived, arrivals) = mpsc::channel();
        let inbox = Inbox::new(arrived);
        let shared = inbox.clone();
        let thread = thread::Builder::new()
            .name("wire".into())
            .spawn(move || pump::run(end, open, shared, &pending))?;
        Ok(Self { orders, arrivals: Mutex::new(arrivals), inbox, thread: Some(thread) })
    }

    /// It leaves with the next packet. If the connection has gone, that arrives as news of its own.
    pub fn send(&self, to: Peer, delivery: Delivery, message: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            self.send_bytes(to, delivery, bytes);
        }
    }

    fn send_bytes(&self, to: Peer, delivery: Delivery, bytes: Vec<u8>) {
        self.orders.send(Order::Send(to, delivery, bytes)).ok();
    }

    /// A server's packets leave when it says. A player's leave by the clock.
    pub fn flush(&self) {
        self.orders.send(Order::Flush).ok();
    }

    /// What has been sent still has a moment in which to arrive. Nothing more is heard.
    pub fn disconnect(&self, peer: Peer) {
        self.orders.send(Order::Disconnect(peer)).ok();
    }

    pub fn next(&self) -> Option<(Peer, Arrival)> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&self, longest: Duration) -> Option<(Peer, Arrival)> {
        let (peer, arrival) = self.arrivals.lock().ok()?.recv_timeout(longest).ok()?;
        self.inbox.note_taken(peer, &arrival);
        Some((peer, arrival))
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.orders.send(Order::Close).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests;
