//! The types of `tuning/bodies.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(BodiesTuning, "tuning/bodies.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodiesTuning {
    pub touch: TouchTuning,
    pub held: HeldTuning,
    pub weapon: WrenchTuning,
    pub drag: DragTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TouchTuning {
    pub hand: (Metres, Seconds),
    pub body: Metres,
    pub keeps_off: Metres,
    pub steps_from: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeldTuning {
    pub ahead_of_hand: Metres,
    pub reach: Metres,
    pub behind: Degrees,
    pub choked_in: Seconds,
    pub as_shield: Seconds,
    pub squeeze: Fraction,
    pub gasp_every: Seconds,
    pub stunned_for: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrenchTuning {
    pub reach: Metres,
    pub pull: Metres,
    pub answered_within: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DragTuning {
    pub reach: Metres,
    pub slips_at: Metres,
    pub collar: Metres,
    pub wrist: Metres,
    pub ankle: Metres,
    pub lies_within: Metres,
    pub set_down: Metres,
    pub heave: HeaveTuning,
    pub strength: MetresPerSecondSquared,
    pub ease: Seconds,
    pub top_speed: (MetresPerSecond, MetresPerSecond),
    pub heard_every: Seconds,
    pub agrees_in: Seconds,
    pub goes_back_after: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeaveTuning {
    pub by_lag: Curve<Metres, MetresPerSecondSquared>,
    pub speed: MetresPerSecond,
}
