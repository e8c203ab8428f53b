//! The real game with no window, run one frame at a time.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use parapet_core::{
    courier::CourierIndex,
    frame::{Frame, advance},
    id::PlayerId,
    schedule::Authority,
};
use parapet_replay::{Recorder, record};
use parapet_snapshot::{Snapshot, events};

use crate::{
    error::Error,
    start::{Role, Start},
};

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

    pub fn run(&mut self, mut frame: Frame) {
        let mut next = self.0.world_mut().resource_mut::<Frame>();
        // Those that the menu has asked for.
        frame.commands.append(&mut next.commands);
        *next = frame;
        self.0.update();
    }

    /// The local player's state now, and their events since the last snapshot.
    pub fn snapshot(&mut self) -> Snapshot {
        let player = self.0.world().resource::<CourierIndex>().local();
        player.and_then(|it| self.snapshot_of(it)).expect("a game that is watched has a player")
    }

    /// The same for any courier in this game.
    pub fn snapshot_of(&mut self, player: PlayerId) -> Option<Snapshot> {
        Snapshot::take(self.0.world_mut(), player)
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn has_quit(&self) -> bool {
        self.0.should_exit().is_some()
    }

    pub fn is_solo(&self) -> bool {
        self.0.world().contains_resource::<Authority>()
    }
}

/// Runs the game once in each of the app's frames.
pub fn run_frames(app: &mut App) {
    app.add_systems(Update, (record.run_if(resource_exists::<Recorder>), run_frame).chain());
}

/// Runs the frame that the sources of input have filled in. Its controls stay for the next.
fn run_frame(world: &mut World) {
    let mut next = world.resource_mut::<Frame>();
    let commands = std::mem::take(&mut next.commands);
    let frame = Frame { commands, ..next.clone() };
    advance(world, frame);
}
