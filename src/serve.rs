//! Runs a server: on its own for `serve`, or on a thread beside the player for `host`, so that
//! a stalled headset stalls nobody else.

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::{log::LogPlugin, prelude::*};
use parapet_core::{Clock, Frame, FriendlyFire};
use parapet_net::{Invite, Listener};

use crate::{Error, Game, Start, cli::Hosting, game::Role};

pub struct Server {
    pub local_invite: Invite,
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Prints the invite once the server is ready.
    pub fn start(mut start: Start, hosting: &Hosting) -> Result<Self, Error> {
        let listener =
            Listener::bind(hosting.bind, start.level.file.clone(), start.level.text.clone())?;
        let (invite, local_invite) = (listener.invite(hosting.advertise), listener.local_invite());
        start.role = Role::Server(listener);
        let friendly_fire = FriendlyFire(hosting.friendly_fire);
        let (stop, stopped) = mpsc::channel();
        let (loaded, outcome) = mpsc::channel();
        let thread =
            thread::Builder::new().name("server".into()).spawn(move || {
                match Game::new(start, |_| Ok(())) {
                    Ok(mut game) => {
                        game.world_mut().insert_resource(friendly_fire);
                        loaded.send(Ok(())).ok();
                        run(game, &stopped);
                    }
                    Err(error) => drop(loaded.send(Err(error))),
                }
            })?;
        outcome.recv().map_err(io::Error::other)??;
        writeln!(io::stdout(), "invite: {invite}")?;
        eprintln!("Friends will connect to UDP {}.", invite.address);
        Ok(Self { local_invite, stop, thread: Some(thread) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

fn run(mut game: Game, stop: &mpsc::Receiver<()>) {
    let mut last = Instant::now();
    while stop.recv_timeout(Duration::from_secs_f64(Clock::TICK).saturating_sub(last.elapsed()))
        == Err(RecvTimeoutError::Timeout)
    {
        let duration = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64();
        game.run(Frame { duration, ..default() });
    }
}

pub fn serve(start: Start, hosting: &Hosting) -> Result<(), Error> {
    App::new().add_plugins(LogPlugin { filter: crate::play::LOG_FILTER.into(), ..default() });
    let (signal, signalled) = mpsc::channel();
    ctrlc::set_handler(move || signal.send(()).unwrap_or_default()).map_err(io::Error::other)?;
    let _server = Server::start(start, hosting)?;
    signalled.recv().ok();
    Ok(())
}
