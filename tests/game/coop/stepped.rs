//! A server in the test's own process, stepped a frame at a time.

use std::{thread, time::Duration};

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_core::{Frame, time::Clock};
use parapet_net::{Invite, Listener, Probe};

use crate::staging::{built_in, start_of};

/// Only a fault takes this many.
const MOST_POLLS: usize = 6000;

/// Each comes after a moment in which the transport's threads can work.
pub fn polls() -> impl Iterator<Item = ()> {
    (0..MOST_POLLS).map(|_| thread::sleep(Duration::from_millis(10)))
}

pub struct Server {
    pub game: Game,
    pub invite: Invite,
}

impl Server {
    pub fn of(level: &str) -> Self {
        let loopback = "127.0.0.1:0".parse().ok();
        let (start, host) = start_of(level).serving(loopback, None).unwrap();
        Self { game: Game::new(start, |_| Ok(())).unwrap(), invite: host.local_invite() }
    }

    pub fn step(&mut self) {
        self.game.run(Frame { duration: Clock::TICK, ..default() });
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let has_happened = polls().any(|()| {
            self.step();
            is_so(self)
        });
        assert!(has_happened, "it never came about that {what}");
    }

    pub fn admit(&mut self) -> Start {
        let invite = self.invite.clone();
        let joining = thread::spawn(move || Start::join(&invite, built_in()).unwrap());
        self.until("a player is let in", |_| joining.is_finished());
        joining.join().unwrap()
    }

    pub fn probes(&mut self) -> Vec<Probe<'_>> {
        self.game.world_mut().resource::<Listener>().probes()
    }

    /// Every one of those components.
    pub fn all<T: Component + Clone>(&mut self) -> Vec<T> {
        let world = self.game.world_mut();
        world.query::<&T>().iter(world).cloned().collect()
    }
}
