//! Puts the game's plugins together, for each role that a process can play.

use std::{net::SocketAddr, path::Path, sync::atomic::AtomicBool};

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use parapet_city::{Level, LevelSource, spawn_level};
use parapet_core::{
    Authority, Difficulty, Files, Frame, Notice, PlayerId, Rules, Seat, Seed, Settings, advance,
    load_tuning, settle, spawn_local_player,
};
use parapet_net::{Connection, Host, Identity, Invite, Listener};

use crate::{
    Error, Snapshot, assets, events, lobby,
    recording::{Recorder, record},
    travel,
};

/// Everything that decides how a game begins.
pub struct Start {
    pub files: Files,
    pub seed: u64,
    /// Replaces the one in the settings.
    pub difficulty: Option<Difficulty>,
    pub(crate) level: LevelSource,
    pub(crate) settings: Settings,
    pub(crate) role: Role,
}

pub(crate) enum Role {
    Solo,
    Client { connection: Box<Connection>, player: PlayerId, seat: u8 },
    Server(Box<Listener>),
}

impl Start {
    /// A solo game of a level, by name or path, with default settings.
    pub fn new(level: &str, assets: Option<&Path>) -> Result<Self, Error> {
        let files = assets::load(assets)?;
        let level = LevelSource::find(&files, level)?;
        Ok(Self { files, seed: 0, difficulty: None, level, settings: default(), role: Role::Solo })
    }

    /// Connects, and takes the server's level.
    pub fn join(invite: &Invite, files: Files) -> Result<Self, Error> {
        Self::join_as(invite, files, &default(), &default(), drop)
    }

    pub(crate) fn join_as(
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
            role: Role::Client {
                connection: connection.into(),
                player: welcome.player,
                seat: welcome.seat,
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

    pub(crate) fn with_settings(self, settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..self }
    }

    pub(crate) fn settings(&self) -> Settings {
        let difficulty = self.difficulty.unwrap_or(self.settings.difficulty);
        Settings { difficulty, ..self.settings.clone() }
    }

    /// Adds the game to an app, loaded and ready for its first frame.
    pub(crate) fn install(self, app: &mut App) -> Result<(), Error> {
        let level = self.level.parse(&self.files)?;
        let settings = self.settings();
        app.insert_resource(Seed(self.seed))
            .insert_resource(settings)
            .add_plugins((
                parapet_core::shared,
                parapet_city::shared,
                parapet_body::shared,
                parapet_guns::shared,
                parapet_combat::shared,
                parapet_guards::shared,
                parapet_team::shared,
                parapet_mission::shared,
                travel::plugin,
            ))
            .add_plugins((
                parapet_guns::authority,
                parapet_combat::authority,
                parapet_guards::authority,
                parapet_team::authority,
                parapet_mission::authority,
                parapet_city::authority,
            ))
            .add_systems(Last, print_notices)
            .add_systems(PostStartup, settle);
        match self.role {
            Role::Server(_) => app.add_plugins(parapet_net::server),
            _ => app.add_plugins((
                parapet_menu::player,
                parapet_body::player,
                parapet_locomotion::player,
                parapet_guns::player,
                parapet_guns::solo,
                parapet_combat::player,
                parapet_guards::player,
                parapet_team::player,
                parapet_mission::player,
                parapet_city::player,
                parapet_net::client,
                parapet_film::player,
                lobby::falling_back,
            )),
        };
        load_tuning(app.world_mut(), self.files.clone())?;
        self.populate(app.world_mut(), level);
        Ok(())
    }

    /// Fills an empty world with the level, and gives the process its role.
    pub(crate) fn populate(self, world: &mut World, level: Level) {
        spawn_level(world, level);
        match self.role {
            Role::Solo => {
                world.insert_resource(Authority);
                spawn_local_player(world, PlayerId::FIRST, Seat(0));
            }
            Role::Client { connection, player, seat } => {
                world.remove_resource::<Authority>();
                world.insert_resource(*connection);
                spawn_local_player(world, player, Seat(seat));
            }
            Role::Server(listener) => {
                world.insert_resource(Authority);
                world.insert_resource(*listener);
            }
        }
    }
}

fn print_notices(mut notices: MessageReader<Notice>) {
    for Notice(text) in notices.read() {
        crate::log::say(text);
    }
}

pub(crate) fn run_frames(app: &mut App) {
    app.add_systems(Update, (record.run_if(resource_exists::<Recorder>), run_frame).chain());
}

/// Runs the frame that the sources of input have filled in. Its controls stay for the next.
fn run_frame(world: &mut World) {
    let mut next = world.resource_mut::<Frame>();
    let commands = std::mem::take(&mut next.commands);
    let frame = Frame { commands, ..next.clone() };
    advance(world, frame);
}

/// The real game with no window, run one frame at a time.
pub struct Game(App);

impl Game {
    /// `extend` may add plugins of its own before the game is loaded.
    pub fn new(
        start: Start,
        extend: impl FnOnce(&mut App) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), run_frames));
        match start.role {
            // Nothing is drawn there, and Rapier propagates the transforms that it needs.
            Role::Server(_) => app.init_resource::<StaticTransformOptimizations>(),
            _ => app.add_plugins((TransformPlugin, events::plugin)),
        };
        extend(&mut app)?;
        start.install(&mut app)?;
        app.finish();
        app.cleanup();
        // Waking other threads takes longer than a whole frame does with nothing to draw.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        for startup in [PreStartup.intern(), Startup.intern(), PostStartup.intern()] {
            app.world_mut().try_run_schedule(startup).ok();
        }
        app.world_mut().resource_mut::<bevy::app::MainScheduleOrder>().startup_labels.clear();
        Ok(Self(app))
    }

    pub fn run(&mut self, frame: Frame) {
        self.0.insert_resource(frame).update();
    }

    /// The state now, and the events since the last snapshot.
    pub fn snapshot(&mut self) -> Snapshot {
        let events = self.0.world_mut().resource_mut::<events::EventLog>().take();
        Snapshot::of(self.0.world_mut(), events)
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.0.should_exit().is_some()
    }

    pub(crate) fn is_solo(&self) -> bool {
        self.0.world().contains_resource::<Authority>()
    }
}
