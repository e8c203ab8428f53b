//! The types of `tuning/headset.ron`, which explains each field.

use bevy::prelude::*;
use parapet_core::{tuning_file, units::Seconds};
use serde::Deserialize;

tuning_file!(HeadsetTuning, "tuning/headset.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadsetTuning {
    pub retry: (Seconds, Seconds),
    pub good_session: Seconds,
    pub longest_fault: Seconds,
    pub longest_silence: Seconds,
    pub menu_hold: Seconds,
}
