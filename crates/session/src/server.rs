//! Runs a server: on its own for `serve`, or on a thread beside the player for `host`, so that
//! a stalled headset stalls nobody else.

use std::{
    io::{self, Write},
    net::SocketAddr,
    sync::mpsc::{self, TryRecvError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use parapet_core::{damage::FriendlyFire, frame::Frame, time::Clock};
use parapet_game::{Error, Game, Start};
use parapet_net::{Host, PortForwarding};
use parapet_storage::log;

use crate::on_stop_signal;

/// How often to look whether the router has answered.
const ROUTER_POLL: Duration = Duration::from_millis(50);

/// Between two reports of the rate, at the log's debug level.
const RATE_REPORT: Duration = Duration::from_secs(5);

/// It opens on the desktop, where a player in a headset cannot see it.
pub const FIREWALL_NOTE: Option<&str> = match cfg!(windows) {
    true => Some(
        "If friends cannot join, Windows Firewall's question may be waiting on the desktop. Allow Parapet there.",
    ),
    false => None,
};

#[derive(Clone, Default)]
pub struct HostOptions {
    /// With none, the usual port of every address.
    pub bind: Option<SocketAddr>,
    /// The address to put in the invite.
    pub advertise: Option<SocketAddr>,
    /// Whether to ask the router to forward the port.
    pub map_port: bool,
    pub friendly_fire: bool,
}

/// Dropping it stops it.
pub struct Server {
    pub host: Host,
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Returns once the server is ready.
    pub fn start(start: Start, hosting: &HostOptions) -> Result<Self, Error> {
        let (start, mut host) = start.serving(hosting.bind, hosting.advertise)?;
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
        if hosting.map_port {
            host.map_port();
        }
        Ok(Self { host, stop, thread: Some(thread) })
    }

    /// Waits for the router, if that has been asked, since the invite holds its address.
    pub fn print_invite(&self) -> io::Result<()> {
        while self.host.router() == PortForwarding::Asking {
            thread::sleep(ROUTER_POLL);
        }
        let invite = self.host.invite();
        let addresses: Vec<_> = invite.addresses.iter().map(ToString::to_string).collect();
        eprintln!("Friends will connect to UDP {}.", addresses.join(" or "));
        FIREWALL_NOTE.into_iter().for_each(log::say);
        match self.host.router() {
            PortForwarding::Failed(advice) => log::say(advice),
            PortForwarding::NotAsked if invite.needs_forwarding() => {
                eprintln!(
                    "For friends on the internet, --map-port asks your router to forward the port."
                );
            }
            _ => {}
        }
        writeln!(io::stdout(), "invite: {invite}")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

/// It sleeps, since on Windows a wait on a channel is rounded up to the system's 15.6 ms timer.
fn run(mut game: Game, stop: &mpsc::Receiver<()>) {
    let tick = Duration::from_secs_f64(Clock::TICK);
    let [mut due, mut last, mut reported] = [Instant::now(); 3];
    let mut frames = 0.0;
    while stop.try_recv() == Err(TryRecvError::Empty) {
        // Waking late shortens the next wait, but a stall is not made up for.
        due = (due + tick).max(Instant::now() - tick);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let duration = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64();
        game.run(Frame { duration, ..default() });
        frames += 1.0;
        if last - reported >= RATE_REPORT {
            debug!("The server runs at {:.1} Hz.", frames / (last - reported).as_secs_f64());
            (reported, frames) = (last, 0.0);
        }
    }
}

/// Until Ctrl-C.
pub fn serve(start: Start, hosting: &HostOptions) -> Result<(), Error> {
    App::new().add_plugins(log::plugin());
    let (signal, signalled) = mpsc::channel();
    on_stop_signal(move || signal.send(()).unwrap_or_default())?;
    let server = Server::start(start, hosting)?;
    server.print_invite()?;
    signalled.recv().ok();
    Ok(())
}
