//! A level's tutorial.

use bevy::prelude::*;
use serde::Deserialize;

use crate::{
    cue::CueKind,
    input::Device,
    math::Pose,
    units::{Metres, Xyz},
};

#[derive(Component, Clone, Debug, Deref)]
#[require(Pose)]
pub struct Lessons(pub Vec<Lesson>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(default)]
    pub headset: String,
    #[serde(default)]
    pub flat: String,
    pub at: Xyz,
    #[serde(default)]
    pub cues: Vec<CueKind>,
    #[serde(default)]
    pub then_at: Option<(Xyz, Metres)>,
}

impl Lesson {
    pub fn words_for(&self, device: Device) -> &str {
        match device {
            Device::Headset => &self.headset,
            Device::Flat => &self.flat,
        }
    }
}
