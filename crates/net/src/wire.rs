//! Encrypted UDP through lightyear. It runs in a small app on a thread of its own, so that a
//! game which is loading, hitching or waiting for a script's next line stays connected.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    sync::{Mutex, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::{prelude::*, state::app::StatesPlugin, time::TimePlugin};
use lightyear::prelude::{client, server, *};
use serde::{Deserialize, Serialize};

use crate::Invite;

/// Never changes: versions are told apart by `Hello`, which can say so.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"PARAPET!");
const TIMEOUT_SECONDS: i32 = 10;
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// Polls before closing, in which the last messages go out, and again after it.
const PARTING_POLLS: usize = 8;
/// Above a full game, so that one more player can be told that it is full.
const MOST_CONNECTIONS: usize = 8;

pub type Peer = Entity;

pub enum Arrival {
    Connected(Peer),
    Message(Peer, Vec<u8>),
    Disconnected(Peer),
}

#[derive(Clone, Copy)]
pub enum Delivery {
    Reliable,
    Unreliable,
}

enum Order {
    Send(Peer, Delivery, Vec<u8>),
    Disconnect(Peer),
    Close,
}

#[derive(Clone, Serialize, Deserialize)]
struct Payload(Vec<u8>);
struct ReliableChannel;
struct UnreliableChannel;

#[derive(Resource, Deref)]
struct Arrivals(mpsc::Sender<Arrival>);

pub struct Wire {
    orders: mpsc::Sender<Order>,
    arrivals: Mutex<mpsc::Receiver<Arrival>>,
    thread: Option<JoinHandle<()>>,
}

impl Wire {
    /// Also returns the address that was bound, which has the real port in place of 0.
    pub fn listen(invite: &Invite) -> io::Result<(Self, SocketAddr)> {
        // lightyear binds inside an observer, where a failure is a panic. So try it here first.
        let address = UdpSocket::bind(invite.address)?.local_addr()?;
        let config = server::NetcodeConfig {
            max_clients: MOST_CONNECTIONS,
            client_timeout_secs: TIMEOUT_SECONDS,
            protocol_id: PROTOCOL_ID,
            private_key: invite.key(),
            // Behind a router, the address that friends use is not the one that is bound.
            server_addr_check: false,
            ..default()
        };
        let wire = Self::start(
            |app| {
                app.add_plugins(server::ServerPlugins::default())
                    .add_systems(Update, expire_strangers);
            },
            move |world| {
                let socket = (
                    server::NetcodeServer::new(config),
                    LocalAddr(address),
                    server::ServerUdpIo::default(),
                );
                let entity = world.spawn(socket).id();
                world.trigger(server::Start { entity });
                Ok(entity)
            },
        )?;
        Ok((wire, address))
    }

    pub fn connect(invite: &Invite) -> io::Result<Self> {
        let local: IpAddr = match invite.address.ip() {
            own if own.is_loopback() => own,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let addresses = (LocalAddr(SocketAddr::new(local, 0)), PeerAddr(invite.address));
        let authentication = Authentication::Manual {
            server_addr: invite.address,
            client_id: rand::random(),
            private_key: invite.key(),
            protocol_id: PROTOCOL_ID,
        };
        let config = client::NetcodeConfig {
            client_timeout_secs: TIMEOUT_SECONDS,
            // Expiry goes by the wall clock, which two machines may disagree on.
            token_expire_secs: -1,
            ..default()
        };
        Self::start(
            |app| {
                app.add_plugins(client::ClientPlugins::default());
            },
            move |world| {
                let netcode =
                    client::NetcodeClient::new(authentication, config).map_err(io::Error::other)?;
                let entity = world.spawn((Client, netcode, addresses, UdpIo::default())).id();
                world.trigger(Connect { entity });
                Ok(entity)
            },
        )
    }

    fn start(
        role: fn(&mut App),
        open: impl FnOnce(&mut World) -> io::Result<Entity> + Send + 'static,
    ) -> io::Result<Self> {
        let (orders, pending) = mpsc::channel();
        let (arrived, arrivals) = mpsc::channel();
        let (opened, outcome) = mpsc::channel();
        let thread = thread::Builder::new().name("wire".into()).spawn(move || {
            let mut app = build_app(role, arrived);
            let socket = open(app.world_mut()).and_then(|socket| {
                app.update();
                let is_bound = app.world().entity(socket).contains::<Linked>();
                is_bound.then_some(socket).ok_or(io::ErrorKind::AddrNotAvailable.into())
            });
            let to_run = socket.as_ref().ok().copied();
            opened.send(socket).ok();
            if let Some(socket) = to_run {
                run(app, socket, &pending);
            }
        })?;
        outcome.recv().map_err(io::Error::other)??;
        Ok(Self { orders, arrivals: Mutex::new(arrivals), thread: Some(thread) })
    }

    /// If the connection has gone, so that nothing can be sent, that arrives as news of its own.
    pub fn send(&self, to: Peer, delivery: Delivery, message: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            self.orders.send(Order::Send(to, delivery, bytes)).ok();
        }
    }

    pub fn disconnect(&self, peer: Peer) {
        self.orders.send(Order::Disconnect(peer)).ok();
    }

    pub fn next(&self) -> Option<Arrival> {
        self.arrivals.lock().ok()?.try_recv().ok()
    }

    pub fn wait(&self, longest: Duration) -> Option<Arrival> {
        self.arrivals.lock().ok()?.recv_timeout(longest).ok()
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.orders.send(Order::Close).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

fn build_app(role: fn(&mut App), arrived: mpsc::Sender<Arrival>) -> App {
    let mut app = App::new();
    app.set_error_handler(bevy::ecs::error::warn)
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
        .insert_resource(Arrivals(arrived))
        .add_systems(Update, pass_on_arrivals);
    role(&mut app);
    app.register_message::<Payload>().add_direction(NetworkDirection::Bidirectional);
    let settings = |mode| ChannelSettings { mode, ..default() };
    app.add_channel::<ReliableChannel>(settings(ChannelMode::OrderedReliable(default())))
        .add_direction(NetworkDirection::Bidirectional);
    app.add_channel::<UnreliableChannel>(settings(ChannelMode::UnorderedUnreliable))
        .add_direction(NetworkDirection::Bidirectional);
    app.finish();
    app.cleanup();
    // Handing these few systems to the shared pool would wake its threads 250 times a second.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    }
    app
}

fn run(mut app: App, socket: Entity, orders: &mpsc::Receiver<Order>) {
    let poll = |app: &mut App| {
        app.update();
        thread::sleep(POLL_INTERVAL);
    };
    while orders.try_iter().all(|order| obey(app.world_mut(), order)) {
        poll(&mut app);
    }
    (0..PARTING_POLLS).for_each(|_| poll(&mut app));
    if app.world().entity(socket).contains::<Client>() {
        app.world_mut().trigger(Disconnect { entity: socket });
    } else {
        app.world_mut().trigger(server::Stop { entity: socket });
        // A whole update would close the socket before the farewells were sent.
        app.world_mut().flush();
        app.world_mut().run_schedule(PostUpdate);
    }
    (0..PARTING_POLLS).for_each(|_| poll(&mut app));
}

/// Returns whether to go on.
fn obey(world: &mut World, order: Order) -> bool {
    match order {
        Order::Send(peer, delivery, bytes) => {
            match (world.get_mut::<MessageSender<Payload>>(peer), delivery) {
                (Some(mut sender), Delivery::Reliable) => {
                    sender.send::<ReliableChannel>(Payload(bytes))
                }
                (Some(mut sender), Delivery::Unreliable) => {
                    sender.send::<UnreliableChannel>(Payload(bytes))
                }
                (None, _) => {}
            }
        }
        Order::Disconnect(peer) => {
            if let Ok(mut link) = world.get_entity_mut(peer) {
                link.insert(lightyear::connection::client::Disconnecting);
            }
        }
        Order::Close => return false,
    }
    true
}

fn pass_on_arrivals(
    arrivals: Res<Arrivals>,
    newcomers: Query<Entity, Added<Connected>>,
    mut receivers: Query<(Entity, &mut MessageReceiver<Payload>)>,
    mut leavers: RemovedComponents<Connected>,
    failed: Query<Entity, (With<Client>, Added<Disconnected>)>,
) {
    let tell = |arrival| arrivals.send(arrival).ok();
    for peer in &newcomers {
        tell(Arrival::Connected(peer));
    }
    for (peer, mut receiver) in &mut receivers {
        for Payload(bytes) in receiver.receive() {
            tell(Arrival::Message(peer, bytes));
        }
    }
    let mut gone: Vec<_> = leavers.read().chain(&failed).collect();
    gone.dedup();
    for peer in gone {
        tell(Arrival::Disconnected(peer));
    }
}

#[derive(Component)]
struct FirstHeard(Instant);

/// lightyear makes a link for every address that sends anything, before it checks the key.
fn expire_strangers(
    mut commands: Commands,
    strangers: Query<(Entity, Option<&FirstHeard>), (With<LinkOf>, Without<Connected>)>,
) {
    for (link, first_heard) in &strangers {
        match first_heard {
            None => drop(commands.entity(link).try_insert(FirstHeard(Instant::now()))),
            Some(FirstHeard(then)) if then.elapsed().as_secs_f32() > TIMEOUT_SECONDS as f32 => {
                commands.entity(link).try_despawn()
            }
            Some(_) => {}
        }
    }
}
