//! Getting into a game takes seconds, so it is done on a thread while play goes on.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use parapet_core::data::Files;
use parapet_game::{Error, Start};
use parapet_net::{Identity, Invite, LocalGame, ask_to_join};
use parapet_storage::log;

use crate::server::{HostOptions, Server};

const JOINING: &str = "Joining...";

pub enum Purpose {
    Host(Box<Start>, HostOptions),
    Join(Invite, Files),
    Ask(LocalGame, Files),
}

type Outcome = Result<(Start, Option<Server>), Error>;

impl Purpose {
    /// `tell` is given what the player should be shown meanwhile.
    pub fn carry_out(
        self,
        me: &Identity,
        is_cancelled: &AtomicBool,
        tell: impl Fn(String),
    ) -> Outcome {
        let name = &me.name;
        let (invite, files, server) = match self {
            Self::Join(invite, files) => (invite, files, None),
            Self::Ask(game, files) => {
                let show = |code| {
                    tell(format!(
                        "Your code is {code}\n\nRead it out to {}, who lets you in if theirs is the same.",
                        game.host
                    ))
                };
                let invite = ask_to_join(&game, name, is_cancelled, show)?;
                tell(JOINING.into());
                (invite, files, None)
            }
            Self::Host(start, hosting) => {
                let files = start.files.clone();
                let mut server = Server::start(*start, &hosting)?;
                if let Err(why) = server.host.announce(name) {
                    log::say(format_args!("The game is not listed on the local network: {why}"));
                }
                (server.host.local_invite(), files, Some(server))
            }
        };
        let start = Start::join_as(&invite, files, me, is_cancelled, |it| tell(receiving(it)))?;
        Ok((if server.is_some() { start.as_host() } else { start }, server))
    }
}

pub fn receiving(percent: u8) -> String {
    format!("Receiving the level: {percent}%")
}

/// Dropping it gives it up.
pub struct ConnectTask {
    /// What to tell the player meanwhile.
    words: Arc<Mutex<String>>,
    /// A server that is starting holds its port until it has finished.
    pub can_be_cancelled: bool,
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Outcome>>,
}

impl ConnectTask {
    pub fn start(purpose: Purpose, me: Identity) -> Self {
        let words = match &purpose {
            Purpose::Host(..) => "Starting the game...".into(),
            Purpose::Join(..) => JOINING.into(),
            Purpose::Ask(game, _) => format!("Asking {}...", game.host),
        };
        let is_cancelled = Arc::<AtomicBool>::default();
        let words = Arc::new(Mutex::new(words));
        let (flag, shown) = (is_cancelled.clone(), words.clone());
        let tell = move |words| *shown.lock().unwrap_or_else(PoisonError::into_inner) = words;
        Self {
            words,
            can_be_cancelled: !matches!(purpose, Purpose::Host(..)),
            is_cancelled,
            thread: Some(thread::spawn(move || {
                let (start, server) = purpose.carry_out(&me, &flag, tell)?;
                Ok((start.built()?, server))
            })),
        }
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Outcome> {
        let thread = self.thread.take_if(|it| it.is_finished())?;
        Some(thread.join().unwrap_or(Err(Error::Other("the attempt has failed"))))
    }

    pub fn words(&self) -> String {
        self.words.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for ConnectTask {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
