//! A server with no game, into whose inbox a test puts what players say.

use std::net::Ipv4Addr;

use parapet_core::{
    authority::Claimed,
    avatar::PlayerKey,
    level::{LevelRules, unload_level},
    math::Pose,
    random::Seed,
    time::Clock,
};

use super::{clients::RemoteClient, peers::ConnectedPeer, *};
use crate::{
    protocol::ToServer,
    tests::encoded,
    transport::{Peer, Probe},
};

#[derive(Deref, DerefMut)]
pub struct Rig(World);

impl Rig {
    pub fn new() -> Self {
        let loopback = Some((Ipv4Addr::LOCALHOST, 0).into());
        let (listener, _) = Listener::bind(loopback, None, default(), "", default()).unwrap();
        let start = Pose::IDENTITY;
        let mut app = App::new();
        app.add_plugins(server)
            .add_message::<Claimed>()
            .init_resource::<Clock>()
            .init_resource::<Seed>()
            .insert_resource(LevelRules { start, checkpoint: start, lost_below: 0.0 })
            .insert_resource(listener);
        Self(std::mem::take(app.world_mut()))
    }

    pub fn change_level(&mut self) {
        unload_level(self);
        announce_level(self, default(), "");
    }

    pub fn step(&mut self) {
        self.run_schedule(PreUpdate);
    }

    pub fn hear(&mut self, peer: Peer, message: ToServer) {
        Probe { endpoint: &self.resource::<Listener>().endpoint, peer }.forge(encoded(&message));
        self.step();
    }

    pub fn connect(&mut self) -> Peer {
        let peer = self.spawn_empty().id();
        self.resource_mut::<Listener>().peers.push(ConnectedPeer::new(peer));
        peer
    }

    pub fn join(&mut self, key: Option<PlayerKey>) -> Peer {
        let peer = self.connect();
        self.hear(peer, ToServer::Hello { key, name: default() });
        peer
    }

    pub fn client(&mut self, peer: Peer) -> Option<Mut<'_, RemoteClient>> {
        self.0.query::<&mut RemoteClient>().iter_mut(&mut self.0).find(|client| client.peer == peer)
    }
}
