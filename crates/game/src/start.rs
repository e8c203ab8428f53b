//! How a game begins: its files, its level and its role.

use std::{net::SocketAddr, path::Path, sync::atomic::AtomicBool};

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_city::{Level, LevelSource, spawn_level};
use parapet_core::{
    courier::{LocalSettings, Party, SpawnSlot, spawn_local_player},
    data::{Files, Rules, load_tuning},
    frame::prepare_level,
    id::PlayerId,
    notice::Notice,
    random::Seed,
    schedule::Authority,
    settings::{Difficulty, Settings},
};
use parapet_net::{Connection, Host, Identity, Invite, Listener};
use parapet_replay::{Recorded, Recorder};

use crate::{error::Error, plugins};

/// Everything that decides how a game begins.
pub struct Start {
    pub files: Files,
    pub seed: u64,
    /// Replaces the one in the settings.
    pub difficulty: Option<Difficulty>,
    pub level: LevelSource,
    settings: Settings,
    built: Option<Box<Level>>,
    pub(crate) role: Role,
}

pub(crate) enum Role {
    Solo,
    Client { connection: Box<Connection>, player: PlayerId, slot: u8 },
    Server(Box<Listener>),
}

impl Start {
    /// A solo game of a level, by name or path, with default settings.
    pub fn new(level: &str, assets: Option<&Path>) -> Result<Self, Error> {
        let files = parapet_assets::load(assets)?;
        let level = LevelSource::find(&files, level)?;
        Ok(Self::solo(files, level))
    }

    pub fn solo(files: Files, level: LevelSource) -> Self {
        Self {
            files,
            seed: 0,
            difficulty: None,
            level,
            settings: default(),
            built: None,
            role: Role::Solo,
        }
    }

    /// Connects, and takes the server's level.
    pub fn join(invite: &Invite, files: Files) -> Result<Self, Error> {
        Self::join_as(invite, files, &default(), &default(), drop)
    }

    /// `show_percent` is told how much of a large level has arrived.
    pub fn join_as(
        invite: &Invite,
        files: Files,
        me: &Identity,
        is_cancelled: &AtomicBool,
        show_percent: impl FnMut(u8),
    ) -> Result<Self, Error> {
        let (connection, welcome) =
            Connection::join(invite, &files, me, is_cancelled, show_percent)?;
        Ok(Self {
            files,
            seed: welcome.seed.wrapping_add(welcome.player.0.into()),
            difficulty: None,
            level: LevelSource { text: welcome.level.text()?, file: welcome.level.file },
            settings: default(),
            built: None,
            role: Role::Client {
                connection: connection.into(),
                player: welcome.player,
                slot: welcome.slot,
            },
        })
    }

    /// Makes it a server's game, which listens at once. The addresses are those of `--bind` and
    /// `--advertise`.
    pub fn serving(
        self,
        bind: Option<SocketAddr>,
        advertise: Option<SocketAddr>,
    ) -> Result<(Self, Host), Error> {
        let LevelSource { file, text } = self.level.without_folders();
        let rules = Rules::for_game(&self.files, &text);
        let (listener, host) = Listener::bind(bind, advertise, file, &text, rules)?;
        Ok((Self { role: Role::Server(listener.into()), ..self }, host))
    }

    pub fn with_settings(self, settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..self }
    }

    pub fn settings(&self) -> Settings {
        let difficulty = self.difficulty.unwrap_or(self.settings.difficulty);
        Settings { difficulty, ..self.settings.clone() }
    }

    /// Says that the server which it has joined is this player's own.
    pub fn as_host(mut self) -> Self {
        if let Role::Client { connection, .. } = &mut self.role {
            connection.is_host = true;
        }
        self
    }

    pub fn to_record(&self) -> Recorded {
        let (files, level) = (self.files.clone(), self.level.clone());
        Recorded { files, seed: self.seed, settings: self.settings(), level }
    }

    /// Adds the game to an app, loaded and ready for its first frame.
    pub fn install(self, app: &mut App) -> Result<(), Error> {
        let (level, settings) = (self.level.parse(&self.files)?, self.settings());
        app.insert_resource(Seed(self.seed))
            .insert_resource(settings.difficulty)
            .add_plugins(plugins::shared_and_authority);
        match self.role {
            Role::Server(_) => app.add_plugins(parapet_net::server),
            _ => app.add_plugins(plugins::player),
        };
        let world = app.world_mut();
        load_tuning(world, self.files)?;
        spawn_level(world, level);
        if let Some((player, slot)) = self.role.take_up(world) {
            spawn_local_player(world, player, slot, settings);
        }
        Ok(())
    }

    /// Does the slow part of [`Self::switch_to`] beforehand, so that another thread can.
    pub fn built(self) -> Result<Self, Error> {
        Ok(Self { built: Some(self.level.parse(&self.files)?.into()), ..self })
    }

    /// Takes the local player of a running game into this one. After an error nothing has changed.
    pub fn switch_to(self, world: &mut World) -> Result<(), Error> {
        let level = self.built.map_or_else(|| self.level.parse(&self.files), |level| Ok(*level))?;
        if world.remove_resource::<Recorder>().is_some() {
            let words = "The recording has ended, since only solo play is recorded.";
            world.write_message(Notice(words.into()));
        }
        let party = Party::leave_level(world);
        spawn_level(world, level);
        if let Some((player, slot)) = self.role.take_up(world) {
            party.local_player_as(player, slot).enter_level(world);
        }
        prepare_level(world);
        Ok(())
    }
}

impl Role {
    /// Returns the local player, unless it is a server's.
    fn take_up(self, world: &mut World) -> Option<(PlayerId, SpawnSlot)> {
        match self {
            Self::Solo => {
                world.insert_resource(Authority);
                Some((PlayerId::FIRST, SpawnSlot(0)))
            }
            Self::Client { connection, player, slot } => {
                world.remove_resource::<Authority>();
                world.insert_resource(*connection);
                Some((player, SpawnSlot(slot)))
            }
            Self::Server(listener) => {
                world.insert_resource(Authority);
                world.insert_resource(*listener);
                None
            }
        }
    }
}

impl From<Recorded> for Start {
    fn from(Recorded { files, seed, settings, level }: Recorded) -> Self {
        Self { seed, settings, ..Self::solo(files, level) }
    }
}

#[derive(SystemParam)]
pub struct PresentGame<'w, 's> {
    pub files: Res<'w, Files>,
    pub settings: LocalSettings<'w, 's>,
    seed: Res<'w, Seed>,
    level: Res<'w, LevelSource>,
}

impl PresentGame<'_, '_> {
    /// The same level from its beginning, alone.
    pub fn afresh(&self) -> Start {
        let start = Start::solo(self.files.clone(), self.level.clone());
        Start { seed: self.seed.0, ..start.with_settings(&self.settings) }
    }
}
