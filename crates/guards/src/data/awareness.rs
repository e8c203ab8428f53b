//! The types of `tuning/awareness.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(AwarenessTuning, "tuning/awareness.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AwarenessTuning {
    pub range_by_light: Curve<Fraction, Fraction>,
    pub rate_by_light: Curve<Fraction, Fraction>,
    pub dark_below: Fraction,
    pub range_by_cloak: Curve<Fraction, Fraction>,
    pub rate_in_flash: Factor,
    pub evidence: EvidenceTuning,
    pub wary: WaryTuning,
    pub chores: ChoreTuning,
    pub dart_in_fight: Factor,
    pub tripped_by_slide: (Metres, MetresPerSecond),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EvidenceTuning {
    pub range_by_light: Curve<Fraction, Fraction>,
    pub falls_for: Seconds,
    pub traces_within: Metres,
    pub sunk: Metres,
    pub misses_lamp_within: Fraction,
    pub oddities_to_be_wary: u8,
    pub one_doorway_within: Metres,
    pub checks_in_every: Seconds,
    pub partner_within: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaryTuning {
    pub notice: Factor,
    pub pairs_every: Seconds,
    pub pairs_within: Metres,
    pub leads_for: Seconds,
    pub follows_at: Metres,
    pub runs_beyond: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoreTuning {
    pub reach: Metres,
    pub reset: Seconds,
    pub wake: Seconds,
    pub groggy_for: Seconds,
}
