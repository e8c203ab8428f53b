//! A frame of input, by which a person or a script plays, and the function that runs it.

use bevy::prelude::*;

use crate::{
    dispatch::{deliver_commands, write_controls},
    input::{Controls, GameCommand, GameCommands, copy_controls},
    schedule::{
        CommandUpdate, FrameDone, InputUpdate, LevelChange, PlayerUpdate, WorldFixedUpdate,
    },
    time::Clock,
};

/// A longer frame is split into steps. Just over 1/30 s, so that 30 Hz is one step.
const LONGEST_STEP: f64 = 1.0 / 29.0;

/// As a resource, the next frame, which the sources of input fill in.
#[derive(Resource, Clone, Debug, Default)]
pub struct Frame {
    /// Seconds. A frame of none carries out its commands and is not counted.
    pub duration: f64,
    /// Of the local player.
    pub controls: Controls,
    pub commands: Vec<GameCommand>,
}

impl Frame {
    /// The rest of a longer hitch is dropped, so that the game never falls further behind.
    pub const LONGEST: f64 = 0.25;
}

/// Runs one frame of the game.
pub fn advance(world: &mut World, frame: Frame) {
    let commands = write_controls(world, frame.controls, frame.commands);
    world.run_system_cached(copy_controls).ok();
    world.run_schedule(LevelChange);
    deliver_commands(world, commands);
    if !world.resource::<GameCommands>().is_empty() {
        world.run_schedule(CommandUpdate);
        // Rapier's queries see a new collider only after a step.
        world.run_schedule(WorldFixedUpdate);
    }
    let duration = frame.duration.min(Frame::LONGEST);
    let mut clock = world.resource_mut::<Clock>();
    (clock.frame_seconds, clock.real_dt) = (frame.duration as f32, duration as f32);
    world.run_schedule(InputUpdate);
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
pub fn prepare_level(world: &mut World) {
    world.run_schedule(WorldFixedUpdate);
    let mut clock = world.resource_mut::<Clock>();
    (clock.real_dt, clock.slowed_by) = default();
    step(world, 0.0);
}

fn step(world: &mut World, dt: f64) {
    let mut clock = world.resource_mut::<Clock>();
    clock.dt = dt as f32;
    clock.time += dt;
    clock.level_time += dt;
    clock.since_tick += dt;
    while world.resource::<Clock>().since_tick >= Clock::TICK {
        world.resource_mut::<Clock>().since_tick -= Clock::TICK;
        world.run_schedule(WorldFixedUpdate);
    }
    world.run_schedule(PlayerUpdate);
}
