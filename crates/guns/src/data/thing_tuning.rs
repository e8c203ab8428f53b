//! The types of `tuning/things.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{curve::Curve, math::Pose, tuning_file, units::*};
use serde::Deserialize;

use super::thing::{Thing, ThingSpec};

tuning_file!(ThingTuning, "tuning/things.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingTuning {
    pub heaviest_pulled: Kilograms,
    pub heaviest_in_one_hand: Kilograms,
    pub holstered: (Kilograms, Metres),
    pub item_radius: Metres,
    pub throw_by_mass: Curve<Kilograms, Fraction>,
    pub speed_by_mass: Curve<Kilograms, MetresPerSecond>,
    pub drag: DragTuning,
    pub knock: KnockTuning,
    pub strike: StrikeTuning,
}

impl ThingTuning {
    /// The centre and the radius of a ball round an item, which may be a thing.
    pub(crate) fn ball(&self, pose: Pose, thing: Option<&Thing>) -> (Vec3, f32) {
        thing.map_or((pose.pos, self.item_radius.0), |it| (pose * it.centre, it.radius()))
    }

    pub fn fits_holster(&self, thing: &Thing) -> bool {
        let ((heaviest, widest), size) = (self.holstered, 2.0 * thing.half_size);
        let width = size.element_sum() - size.max_element() - size.min_element();
        thing.mass.0 <= heaviest.0 && width <= widest.0
    }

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
    pub shove: (Factor, Metres),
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
