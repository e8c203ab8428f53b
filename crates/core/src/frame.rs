//! The input stream, which is the only way into the game, and the function that runs it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Arrive, Build, Clock, Controls, FrameDone, GunName, Heed, Settings, Setup, Side, Step, Tick,
};

/// A longer frame is split into steps. Just over 1/30 s, so that 30 Hz is one step.
const LONGEST_STEP: f64 = 1.0 / 29.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<GameCommands>().init_resource::<Frame>();
}

/// As a resource, the next frame, which the sources of input fill in.
#[derive(Resource, Clone, Debug, Default)]
pub struct Frame {
    /// Seconds. A frame of none carries out its commands and is not counted.
    pub duration: f64,
    pub controls: Controls,
    pub commands: Vec<GameCommand>,
}

impl Frame {
    /// The rest of a longer hitch is dropped, so that the game never falls further behind.
    pub const LONGEST: f64 = 0.25;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum GameCommand {
    Settings(Settings),
    /// Puts the player's feet here.
    Place(Vec3),
    Velocity(Vec3),
    EyeHeight(f32),
    /// Puts a loaded gun in a hand.
    Give {
        side: Side,
        gun: GunName,
    },
    /// Adds a solid box, by centre and full size.
    Block {
        pos: Vec3,
        size: Vec3,
    },
    /// Adds a grapple node.
    Node(Vec3),
    /// Adds a guard, who stands at this post. `yaw` is in degrees, to the left of −Z.
    Guard {
        kind: Arc<str>,
        pos: Vec3,
        yaw: f32,
        blind: bool,
    },
    /// Asks for everyone to go to the level of that name.
    Travel(String),
    /// Takes the player back to the last checkpoint.
    ToCheckpoint,
    /// Takes the player back to where they last stood clear of an edge.
    ToSafeRoof,
    /// Measures the player as they now stand or sit.
    Measure,
    OpenMenu,
    CloseMenu,
    /// Starts the level's lessons from the first.
    BeginLessons,
    EndLessons,
    /// Replaces a tuning file.
    Retune {
        path: String,
        text: String,
    },
}

impl GameCommand {
    /// Metres from the world's centre.
    const FARTHEST: f32 = 100_000.0;
    /// Metres a second.
    const FASTEST: f32 = 1000.0;

    /// Names a number that is absurd.
    pub fn check(&self) -> Result<(), String> {
        let within = |name: &str, vector: Vec3, limit: f32| {
            if vector.is_finite() && vector.abs().max_element() <= limit {
                Ok(())
            } else {
                Err(format!("{name}: {vector} is outside ±{limit}"))
            }
        };
        match *self {
            Self::Place(feet) => within("place", feet, Self::FARTHEST),
            Self::Node(pos) => within("node", pos, Self::FARTHEST),
            Self::Guard { yaw, .. } if !(-3600.0..=3600.0).contains(&yaw) => {
                Err(format!("guard.yaw: {yaw} is outside ±3600"))
            }
            Self::Guard { pos, .. } => within("guard.pos", pos, Self::FARTHEST),
            Self::Velocity(velocity) => within("velocity", velocity, Self::FASTEST),
            Self::EyeHeight(height) if !Build::EYE_HEIGHTS.contains(&height) => {
                Err(format!("eye_height: {height} is outside {:?}", Build::EYE_HEIGHTS))
            }
            Self::Block { size, .. } if size.min_element() <= 0.0 => {
                Err(format!("block.size: {size} must be above zero on each axis"))
            }
            Self::Block { pos, size } => within("block.pos", pos, Self::FARTHEST).and(within(
                "block.size",
                size,
                Self::FARTHEST,
            )),
            Self::Settings(ref settings) => settings.check(),
            _ => Ok(()),
        }
    }
}

/// The present frame's commands.
#[derive(Resource, Default, Deref)]
pub struct GameCommands(Vec<GameCommand>);

/// Runs one frame of the game.
pub fn advance(world: &mut World, frame: Frame) {
    *world.resource_mut::<Controls>() = frame.controls;
    world.run_schedule(Arrive);
    world.resource_mut::<GameCommands>().0 = frame.commands;
    if !world.resource::<GameCommands>().is_empty() {
        world.run_schedule(Setup);
        // Rapier's queries see a new collider only after a step.
        world.run_schedule(Tick);
    }
    let duration = frame.duration.min(Frame::LONGEST);
    world.resource_mut::<Clock>().frame_seconds = frame.duration as f32;
    heed(world, duration);
    let played = duration * f64::from(1.0 - world.resource::<Clock>().slowed_by);
    let steps = (played / LONGEST_STEP).ceil().max(1.0);
    world.resource_mut::<Clock>().real_dt = (duration / steps) as f32;
    for left in (1..=steps as u32).rev() {
        world.resource_mut::<Clock>().steps_left = left;
        step(world, played / steps);
    }
    world.resource_mut::<Clock>().frame += u64::from(duration > 0.0);
    world.run_schedule(FrameDone);
}

/// Brings a level that has just been spawned to the state in which its first frame finds it.
pub fn settle(world: &mut World) {
    world.run_schedule(Tick);
    let mut clock = world.resource_mut::<Clock>();
    (clock.real_dt, clock.slowed_by) = default();
    step(world, 0.0);
}

fn heed(world: &mut World, seconds: f64) {
    world.resource_mut::<Clock>().real_dt = seconds as f32;
    world.run_schedule(Heed);
}

fn step(world: &mut World, dt: f64) {
    let mut clock = world.resource_mut::<Clock>();
    clock.dt = dt as f32;
    clock.time += dt;
    clock.level_time += dt;
    clock.since_tick += dt;
    while world.resource::<Clock>().since_tick >= Clock::TICK {
        world.resource_mut::<Clock>().since_tick -= Clock::TICK;
        world.run_schedule(Tick);
    }
    world.run_schedule(Step);
}
