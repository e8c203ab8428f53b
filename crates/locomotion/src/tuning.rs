//! The types of `tuning/movement.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(MovementTuning, "tuning/movement.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovementTuning {
    pub sprint_blend: Seconds,
    pub momentum_loss: MetresPerSecondSquared,
    pub coyote_time: Seconds,
    pub jump_buffer: Seconds,
    pub steepest_floor: Degrees,
    pub fastest_fall: MetresPerSecond,
    pub push_threshold: Fraction,
    pub hop: HopTuning,
    pub landing: LandingTuning,
    pub slide: SlideTuning,
    pub dash: DashTuning,
    pub wall: WallTuning,
    pub power: PowerTuning,
    pub hover: HoverTuning,
    pub ledge: LedgeTuning,
    pub grapple: GrappleTuning,
    pub glide: GlideTuning,
    pub senses: SensesTuning,
}

impl MovementTuning {
    /// The least Y that a floor's normal has.
    pub fn least_upness(&self) -> f32 {
        self.steepest_floor.radians().cos()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HopTuning {
    pub window: Seconds,
    pub gain: MetresPerSecond,
    pub most: MetresPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandingTuning {
    pub hard: MetresPerSecond,
    pub roll_share: Fraction,
    pub most_from_roll: MetresPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlideTuning {
    pub ducking: Fraction,
    pub starts_above: MetresPerSecond,
    pub ends_below: MetresPerSecond,
    pub slope: Degrees,
    pub friction: MetresPerSecondSquared,
    pub stick_on_friction: Fraction,
    pub downhill: MetresPerSecondSquared,
    pub top_speed: MetresPerSecond,
    pub turn_rate: DegreesPerSecond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DashTuning {
    pub speed: MetresPerSecond,
    pub length: Seconds,
    pub cooldown: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallTuning {
    pub reach: Metres,
    pub most_lean: Degrees,
    pub slowest_run: MetresPerSecond,
    pub stick_away: Fraction,
    pub friction: MetresPerSecondSquared,
    pub relief: Metres,
    pub foresight: Seconds,
    pub hold: MetresPerSecondSquared,
    pub rising_gravity: Fraction,
    pub falling_gravity: Fraction,
    pub fall_by_speed: Curve<MetresPerSecond, MetresPerSecond>,
    pub catch: MetresPerSecondSquared,
    pub jump_up: MetresPerSecond,
    pub jump_off: MetresPerSecond,
    pub jump_cost: Fraction,
    pub ignored_after_jump: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerTuning {
    pub refill_on_ground: Seconds,
    pub refill_in_air: Seconds,
    pub delay_in_air: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoverTuning {
    pub lasts: Seconds,
    pub strength_by_power: Curve<Fraction, Fraction>,
    pub sink: MetresPerSecond,
    pub drained_sink: MetresPerSecond,
    pub climb: MetresPerSecond,
    pub cushion: Metres,
    pub ease: Seconds,
    pub top_speed: MetresPerSecond,
    pub drag: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LedgeTuning {
    pub highest: Metres,
    pub ahead: Metres,
    pub brushes: Metres,
    pub pull_speed: MetresPerSecond,
    pub pull_ease: Seconds,
    pub step_speed: MetresPerSecond,
    pub longest_pull: Seconds,
    pub grip: Fraction,
    pub hand_reach: Metres,
    pub lowest_grip: Metres,
    pub over_at: Metres,
    pub slips_at: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrappleTuning {
    pub range: Metres,
    pub cone: Degrees,
    pub partner: (Degrees, Metres),
    pub partner_slips: Metres,
    pub node_radius: Metres,
    pub pull_by_stretch: Curve<Metres, MetresPerSecondSquared>,
    pub calming: Seconds,
    pub swing: MetresPerSecondSquared,
    pub reel_speed: MetresPerSecond,
    pub shortest: Metres,
    pub stall_stretch: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GlideTuning {
    pub top_speed: MetresPerSecond,
    pub gravity: MetresPerSecondSquared,
    pub trade: Factor,
    pub fastest_backward: MetresPerSecond,
    pub trim_speed: MetresPerSecond,
    pub trim_by_pitch: Curve<Degrees, MetresPerSecondSquared>,
    pub powered: WingTuning,
    pub drained: WingTuning,
    pub drag: Seconds,
    pub power_lasts: Seconds,
    pub steepest: Degrees,
    pub loop_pull: Fraction,
    pub pitch_rate: DegreesPerSecond,
    pub pitch_ease: Seconds,
    pub turn_rate: DegreesPerSecond,
    pub bank: Degrees,
    pub weathervane: Seconds,
    pub longest_inverted: Seconds,
    pub heading_speed: MetresPerSecond,
    pub stick_by_hand_tilt: Curve<Degrees, Fraction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SensesTuning {
    pub memory: Seconds,
    pub vignette_by_acceleration: Curve<MetresPerSecondSquared, Fraction>,
    pub closes: Seconds,
    pub opens: Seconds,
    pub wind_by_speed: Curve<MetresPerSecond, Fraction>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WingTuning {
    pub lift: Fraction,
    pub sail: Seconds,
    pub cruise_limit: MetresPerSecond,
}
