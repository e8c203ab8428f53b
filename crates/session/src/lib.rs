//! Hosting a game and joining one, before play or in the middle of it.

mod connect;
mod server;
mod signals;

use bevy::prelude::*;
use parapet_core::{
    data::Files,
    notice::{Notice, as_sentence},
};
use parapet_game::{Error, Start};
use parapet_net::{ConnectionEnded, Host, Identity, Invite, JoinRequest};
use parapet_storage::log;

pub use connect::{ConnectTask, Purpose};
pub use server::{FIREWALL_NOTE, HostOptions, Server, serve};
pub use signals::on_stop_signal;

/// Needs a [`Session`].
pub fn plugin(app: &mut App) {
    let systems = (finish_connecting, stop_server, tell_of_requests).chain();
    app.add_message::<Connected>().add_systems(PostUpdate, systems.in_set(SessionSystems));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SessionSystems;

/// A [`ConnectTask`] has ended: in the game, or with a sentence that says why not.
#[derive(Message)]
pub struct Connected(pub Result<(), String>);

#[derive(Resource)]
pub struct Session {
    pub options: HostOptions,
    pub server: Option<Server>,
    pub connecting: Option<ConnectTask>,
}

impl Session {
    pub fn new(options: HostOptions) -> Self {
        Self { options, server: None, connecting: None }
    }

    pub fn host(&self) -> Option<&Host> {
        self.server.as_ref().map(|server| &server.host)
    }

    /// Starts a server for that game, prints its invite, and joins it.
    pub fn host_now(&mut self, start: Start, me: &Identity) -> Result<Start, Error> {
        let purpose = Purpose::Host(start.into(), self.options.clone());
        let (start, server) = purpose.carry_out(me, &default(), drop)?;
        server.iter().try_for_each(Server::print_invite)?;
        self.server = server;
        Ok(start)
    }
}

/// Joins a game, and logs how much of a large level has arrived.
pub fn join_now(invite: &Invite, files: Files, me: &Identity) -> Result<Start, Error> {
    let mut said = None;
    Start::join_as(invite, files, me, &default(), |percent| {
        if said.replace(percent / 10) != said {
            log::say(connect::receiving(percent));
        }
    })
}

fn finish_connecting(world: &mut World) {
    let mut session = world.resource_mut::<Session>();
    let Some(outcome) = session.connecting.as_mut().and_then(ConnectTask::take_outcome) else {
        return;
    };
    session.connecting = None;
    let outcome = outcome.and_then(|(start, server)| {
        start.switch_to(world)?;
        world.resource_mut::<Session>().server = server;
        Ok(())
    });
    world.write_message(Connected(outcome.map_err(|error| as_sentence(error.summary()))));
}

/// Stopping takes a moment, which a headset must not wait for.
fn stop_server(mut partings: MessageReader<ConnectionEnded>, mut session: ResMut<Session>) {
    if partings.read().count() > 0
        && let Some(server) = session.server.take()
    {
        std::thread::spawn(move || drop(server));
    }
}

fn tell_of_requests(
    session: Res<Session>,
    mut notices: MessageWriter<Notice>,
    mut told: Local<Vec<JoinRequest>>,
) {
    let requests = session.host().map(Host::requests).unwrap_or_default();
    for JoinRequest { name, .. } in requests.iter().filter(|it| !told.contains(it)) {
        notices.write(Notice(format!("{name} asks to join. Open the menu to answer.")));
    }
    *told = requests;
}
