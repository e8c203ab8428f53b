//! The types of `tuning/mechanisms.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{mechanism::Mechanism, tuning_file, units::*};
use serde::Deserialize;

tuning_file!(MechanismTuning, "tuning/mechanisms.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MechanismTuning {
    pub farthest: Metres,
    pub reach: Metres,
    pub slips_at: Metres,
    pub touch: Metres,
    pub key_reach: Metres,
    pub on: (Fraction, Fraction),
    pub shut_within: Fraction,
    pub coasts_for: Seconds,
    pub stops_below: Seconds,
    pub push: PushTuning,
    pub guards: GuardTuning,
    pub network: NetworkTuning,
}

impl MechanismTuning {
    /// A lock holds only what is shut.
    pub fn is_held_fast(&self, state: &Mechanism) -> bool {
        state.is_locked && state.position.abs() <= self.shut_within.0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PushTuning {
    pub gap: Metres,
    pub slams_above: MetresPerSecond,
    pub rattle_every: Seconds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardTuning {
    pub opens_from: (Metres, Seconds),
    pub shuts_after: Seconds,
    pub notices_beyond: Fraction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NetworkTuning {
    pub interval: Seconds,
    pub reminder: Seconds,
    pub timeout: Seconds,
    pub ease: Seconds,
    pub reach: Metres,
}
