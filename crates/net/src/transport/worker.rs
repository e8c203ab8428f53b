//! The transport's thread: it polls often, and sends everything that is waiting in one packet.

use std::{
    collections::HashSet,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor, prelude::*, state::app::StatesPlugin, time::TimePlugin,
};
use lightyear::{
    connection::ConnectionSystems,
    prelude::{client, server, *},
    transport::plugin::TransportSystems,
};

use super::{
    channels::{self, PeerLimits, Unreliable},
    command::{Delivery, Peer, WorkerCommand},
    fragments,
    inbox::{Inbox, TransportEvent},
    socket::{self, LinkActivity, SocketIo},
    stream::{Chunk, Outgoing},
};
use crate::protocol::Batching;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// A server that has not flushed for this long is loading or hitching.
const LONGEST_HOLD: Duration = Duration::from_millis(100);
const SOONEST_RESEND: Duration = Duration::from_millis(120);
const QUIET_AFTER: Duration = Duration::from_millis(1200);
const LINGER: Duration = Duration::from_secs(2);
/// Polls before closing, in which the last messages go out.
const CLOSING_POLLS: usize = 6;
/// A closing server waits this long for its players to read why and leave. A player who gets the
/// reason and the disconnection together is told only of the second.
const SERVER_LINGER: Duration = Duration::from_millis(600);
/// Packets that carry the last `Latest` message, since no later one will make up for its loss.
const REPEATS: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum EndpointKind {
    Server,
    Client,
}

/// Whether packets leave in this poll. Otherwise each ping and acknowledgement would have its own.
#[derive(Resource, PartialEq)]
struct IsSending(bool);

pub fn run(
    role: EndpointKind,
    open: impl FnOnce(&mut World) -> Entity,
    inbox: Inbox,
    commands: &mpsc::Receiver<WorkerCommand>,
) {
    let mut app = build_app(role, inbox);
    let entity = open(app.world_mut());
    let poll = |app: &mut App, is_sending| {
        app.insert_resource(IsSending(is_sending)).update();
        if !app.world().resource::<SocketIo>().is_busy {
            thread::sleep(POLL_INTERVAL);
        }
    };
    let (mut batching, mut last_sent) = (Batching::default(), Instant::now());
    let mut latest: Option<(Peer, Vec<u8>, u8)> = None;
    'open: loop {
        let mut is_sending = match role {
            EndpointKind::Server => last_sent.elapsed() > LONGEST_HOLD,
            EndpointKind::Client => batching.is_due(),
        };
        for command in commands.try_iter() {
            match command {
                WorkerCommand::Send(peer, Delivery::Latest, bytes) => {
                    latest = Some((peer, bytes, REPEATS))
                }
                WorkerCommand::Send(peer, delivery, bytes) => {
                    queue(app.world_mut(), peer, delivery, bytes)
                }
                WorkerCommand::SendChunk(peer, chunk) => {
                    if let Some(mut sender) = app.world_mut().get_mut::<MessageSender<Chunk>>(peer)
                    {
                        sender.send::<Chunk>(chunk);
                    }
                }
                WorkerCommand::Flush => is_sending = true,
                WorkerCommand::Disconnect(peer) => {
                    if let Some(mut activity) = app.world_mut().get_mut::<LinkActivity>(peer) {
                        activity.closes.get_or_insert(Instant::now() + LINGER);
                    }
                }
                WorkerCommand::Close => break 'open,
            }
        }
        if is_sending {
            last_sent = Instant::now();
            if let Some((peer, bytes, left @ 1..)) = &mut latest {
                *left -= 1;
                queue(app.world_mut(), *peer, Delivery::Unreliable, bytes.clone());
            }
        }
        poll(&mut app, is_sending);
        if app.world().get::<LinkActivity>(entity).is_some_and(|client| client.closes.is_some()) {
            app.world().resource::<Inbox>().put(entity, TransportEvent::Disconnected);
            break;
        }
    }
    (0..CLOSING_POLLS).for_each(|_| poll(&mut app, true));
    let (closing, mut links) = (Instant::now(), app.world_mut().query::<&Connected>());
    while role == EndpointKind::Server
        && closing.elapsed() < SERVER_LINGER
        && links.iter(app.world()).len() > 0
    {
        poll(&mut app, true);
    }
    match role {
        EndpointKind::Client => app.world_mut().trigger(Disconnect { entity }),
        EndpointKind::Server => app.world_mut().trigger(server::Stop { entity }),
    }
    // A whole update would remove a server's links before their disconnect packets were sent.
    app.world_mut().flush();
    app.world_mut().run_schedule(PostUpdate);
    app.update();
}

fn queue(world: &mut World, peer: Peer, delivery: Delivery, bytes: Vec<u8>) {
    if delivery == Delivery::Reliable {
        if let Some(mut outgoing) = world.get_mut::<Outgoing>(peer) {
            outgoing.push(bytes);
        }
    } else if let Some(mut sender) = world.get_mut::<MessageSender<Unreliable>>(peer) {
        sender.send::<Unreliable>(Unreliable(bytes));
    }
}

fn build_app(role: EndpointKind, inbox: Inbox) -> App {
    let mut app = App::new();
    app.set_error_handler(bevy::ecs::error::debug)
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
        .insert_resource(inbox)
        .configure_sets(PostUpdate, TransportSystems::Send.run_if(resource_equals(IsSending(true))))
        .add_systems(PreUpdate, socket::receive.in_set(LinkSystems::Receive))
        .add_systems(
            PreUpdate,
            fragments::refuse_all
                .after(ConnectionSystems::Receive)
                .before(TransportSystems::Receive),
        )
        .add_systems(
            Update,
            (
                announce_newcomers,
                channels::receive,
                channels::note_acks,
                channels::send_chunks.run_if(resource_equals(IsSending(true))),
                announce_leavers,
                notice_silence,
            )
                .chain(),
        )
        .add_systems(PostUpdate, socket::send.in_set(LinkSystems::Send));
    match role {
        EndpointKind::Client => {
            app.add_plugins(client::ClientPlugins::default()).insert_resource(PeerLimits::CLIENT)
        }
        EndpointKind::Server => app
            .add_plugins(server::ServerPlugins::default())
            .insert_resource(PeerLimits::SERVER)
            .add_systems(
                Update,
                (channels::wait_for_late_acks, socket::expire_links).chain().after(notice_silence),
            ),
    };
    // Each type is both a message and the channel that carries it.
    let both_ways = NetworkDirection::Bidirectional;
    app.register_message::<Chunk>().add_direction(both_ways);
    app.register_message::<Unreliable>().add_direction(both_ways);
    let settings = |mode| ChannelSettings { mode, ..default() };
    // A second copy of a verdict costs bandwidth, and a late claim costs a hit.
    let rtt_resend_factor = if role == EndpointKind::Server { 1.8 } else { 1.3 };
    let resending = ReliableSettings { rtt_resend_factor, rtt_resend_min_delay: SOONEST_RESEND };
    app.add_channel::<Chunk>(settings(ChannelMode::UnorderedReliable(resending)))
        .add_direction(both_ways);
    app.add_channel::<Unreliable>(settings(ChannelMode::UnorderedUnreliable))
        .add_direction(both_ways);
    app.finish();
    app.cleanup();
    // Handing these few systems to the shared pool would wake its threads 200 times a second.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

fn announce_newcomers(inbox: Res<Inbox>, newcomers: Query<Entity, Added<Connected>>) {
    newcomers.iter().for_each(|peer| inbox.put(peer, TransportEvent::Connected));
}

fn announce_leavers(
    inbox: Res<Inbox>,
    mut leavers: RemovedComponents<Connected>,
    failed: Query<Entity, (With<Client>, Added<Disconnected>)>,
) {
    let mut gone: Vec<_> = leavers.read().chain(&failed).collect();
    gone.dedup();
    gone.into_iter().for_each(|peer| inbox.put(peer, TransportEvent::Disconnected));
}

fn notice_silence(
    inbox: Res<Inbox>,
    links: Query<(Entity, &LinkActivity), With<Connected>>,
    mut quiet: Local<HashSet<Peer>>,
) {
    let silent = links.iter().filter(|(_, activity)| activity.last_heard.elapsed() > QUIET_AFTER);
    let silent: HashSet<_> = silent.map(|(peer, _)| peer).collect();
    for &peer in silent.symmetric_difference(&quiet).filter(|&&peer| links.contains(peer)) {
        inbox.put(peer, TransportEvent::Quiet(silent.contains(&peer)));
    }
    *quiet = silent;
}
