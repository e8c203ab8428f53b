//! The types of `tuning/things.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, tuning_file, units::*};
use serde::Deserialize;

use super::thing::ThingSpec;

tuning_file!(ThingTuning, "tuning/things.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingTuning {
    pub heaviest_pulled: Kilograms,
    pub heaviest_in_one_hand: Kilograms,
    pub throw_by_mass: Curve<Kilograms, Fraction>,
    pub speed_by_mass: Curve<Kilograms, MetresPerSecond>,
    pub drag: DragTuning,
    pub knock: KnockTuning,
    pub strike: StrikeTuning,
}

impl ThingTuning {
    pub fn is_heavy(&self, thing: &ThingSpec) -> bool {
        thing.mass.0 > self.heaviest_in_one_hand.0
    }

    pub fn can_be_pulled(&self, thing: &ThingSpec) -> bool {
        thing.mass.0 <= self.heaviest_pulled.0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DragTuning {
    pub top_speed: MetresPerSecond,
    pub steepest: Degrees,
    pub slips_at: Metres,
    pub step: Metres,
    pub scrape_every: Metres,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnockTuning {
    pub by_thing: MetresPerSecond,
    pub by_hand: (MetresPerSecond, Metres),
    pub by_leg: MetresPerSecond,
    pub leg_height: Metres,
    pub by_round: (NewtonSeconds, MetresPerSecond),
    pub lift: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikeTuning {
    pub slowest: MetresPerSecond,
    pub rebound: Fraction,
    pub margin: Metres,
}
