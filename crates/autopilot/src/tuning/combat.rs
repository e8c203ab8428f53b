//! The tuning of the hands, the gun and the routines.

use std::num::NonZeroU8;

use parapet_core::units::*;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandSkills {
    pub rest: Spot,
    pub pointing: Xyz,
    pub reach: Metres,
    pub above: Metres,
    pub wrist: Xyz,
    pub move_time: Seconds,
    pub settle_time: Seconds,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shooting {
    pub aiming: Xyz,
    pub recovery_time: Seconds,
    pub reloading: Spot,
    pub eject_time: Seconds,
    pub line_up_below: Metres,
    pub push_past_seat: Metres,
    pub handle_pull: Metres,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighting {
    pub above_head_joint: Metres,
    pub marking_time: Seconds,
    pub most_misses: NonZeroU8,
    pub strike_within: Metres,
    pub behind_beyond: Degrees,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    pub spared_guards: usize,
    pub nearest_guards: usize,
    pub aim_time: Seconds,
    pub burst_time: Seconds,
    pub pause_time: Seconds,
    pub drop_chance: Fraction,
    pub fetch_within: Metres,
    pub strafe_within: Metres,
    pub strafe_stick: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub look_every: Seconds,
    pub hand: Spot,
    pub sweep_angle: Degrees,
    pub sweep_period: Seconds,
    pub reload_period: Seconds,
    pub firing_time: Seconds,
    pub burst_period: Seconds,
    pub burst_gap: Seconds,
    pub strafe_period: Seconds,
    pub strafe_stick: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub reaction: Seconds,
    pub aim_error: Degrees,
    pub view: Degrees,
    pub turn: DegreesPerSecond,
    pub hears_steps: Metres,
    pub hears_calls: Metres,
    pub memory: Seconds,
    pub hesitates: Seconds,
    pub hand_move_time: Seconds,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoverFighting {
    pub answers_within: Metres,
    pub falls_back_below: HitPoints,
    pub returns_above: HitPoints,
    pub ducks_in: Seconds,
    pub trail_spacing: Metres,
    pub farthest_retreat: Metres,
    pub holds_within: Metres,
    pub holds_for: Seconds,
    pub tops_up_below: u32,
    pub door_within: Metres,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stalking {
    pub darts_within: Metres,
    pub darts_roused_within: Metres,
    pub between_darts: Seconds,
    pub dart_takes: Seconds,
    pub heeds_within: Metres,
    pub watched_within: Degrees,
    pub least_power: Fraction,
    pub rises_in: Seconds,
    pub sneaks_within: Metres,
    pub ducks_within: Metres,
    pub longest_wait: Seconds,
    pub hidden_below: Fraction,
    pub cloaks_at: Fraction,
    pub cloak_lingers: Seconds,
}
