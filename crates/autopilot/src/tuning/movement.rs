//! The tuning of the skills that move.

use parapet_core::units::*;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Running {
    pub arrived_within: Metres,
    pub arrived_below: MetresPerSecond,
    pub at_rest_below: MetresPerSecond,
    pub same_floor: Metres,
    pub braking: MetresPerSecondSquared,
    pub brake_above: MetresPerSecond,
    pub walk_last: Metres,
    pub ease_within: Metres,
    pub face_beyond: Metres,
    pub straight_last: Metres,
    pub rise_within: Metres,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jumping {
    pub gravity: MetresPerSecondSquared,
    pub least_steer_time: Seconds,
    pub floating_steer_time: Seconds,
    pub hover_beyond: Metres,
    pub short_by: Metres,
    pub short_below: MetresPerSecond,
    pub roll_above: MetresPerSecond,
    pub roll_within: Seconds,
    pub float_clearance: Metres,
    pub float_within: Metres,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walls {
    pub blocked_below: MetresPerSecond,
    pub setting_off: Seconds,
    pub over_edge_by: Metres,
    pub closing_time: Seconds,
    pub closing_speed: MetresPerSecond,
    pub lean: Fraction,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gliding {
    pub open_below: MetresPerSecond,
    pub full_turn: Degrees,
    pub full_pitch: Degrees,
    pub most_dive: Fraction,
    pub most_climb: Fraction,
    pub least_look_ahead: Metres,
    pub most_sink: Degrees,
    pub stall_speed: MetresPerSecond,
    pub climb_per_spare_speed: Degrees,
    pub close_above: Metres,
    pub close_within: Metres,
    pub braking_time: Seconds,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grappling {
    pub node_within: Metres,
    pub release_at: Degrees,
    pub reel_clearance: Metres,
    pub reel_within: Metres,
    pub reel_release_below: MetresPerSecond,
    pub haul_clearance: Metres,
}
