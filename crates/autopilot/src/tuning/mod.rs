//! The types of `tuning/autopilot.ron`, whose comments say what each number does.

mod combat;
mod movement;
mod timeouts;

use bevy::prelude::*;
use parapet_core::{tuning_file, units::*};
use serde::Deserialize;

pub use combat::{Limits, Skirmish};

#[derive(Resource, Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AutopilotTuning {
    pub look_every: Seconds,
    pub look_every_while_waiting: Seconds,
    pub teleport_beyond: Metres,
    pub running: movement::Running,
    pub jumping: movement::Jumping,
    pub walls: movement::Walls,
    pub gliding: movement::Gliding,
    pub grappling: movement::Grappling,
    pub hands: combat::HandSkills,
    pub shooting: combat::Shooting,
    pub fighting: combat::Fighting,
    pub limits: combat::Limits,
    pub cover: combat::CoverFighting,
    pub stalking: combat::Stalking,
    pub skirmish: combat::Skirmish,
    pub sweep: combat::Sweep,
    pub timeouts: timeouts::Timeouts,
}

tuning_file!(AutopilotTuning, "tuning/autopilot.ron");
