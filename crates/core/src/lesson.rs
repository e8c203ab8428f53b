//! A level's tutorial, and the buttons that its words can name.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Deserialize;
use strum::VariantArray;

use crate::{
    CueKind, Device, Pose,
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

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Move,
    Sprint,
    Turn,
    Jump,
    Crouch,
    Dash,
    Mass,
    Glide,
    Grapple,
    RopeIn,
    Grab,
    Fire,
    Reload,
    Holster,
    Menu,
}

/// What the device in hand calls the button for each verb. Its source of input keeps it true.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct ButtonNames(BTreeMap<Verb, String>);

impl ButtonNames {
    pub fn new(name: impl Fn(Verb) -> String) -> Self {
        Self(Verb::VARIANTS.iter().map(|&verb| (verb, name(verb))).collect())
    }

    /// Replaces each verb in braces.
    pub fn fill_in(&self, words: &str) -> String {
        self.0.iter().fold(words.into(), |words, (&verb, name)| {
            words.replace(&format!("{{{}}}", <&str>::from(verb)), &format!("[{name}]"))
        })
    }
}

/// A script has no buttons, so it is told the verbs.
impl Default for ButtonNames {
    fn default() -> Self {
        Self::new(|verb| <&str>::from(verb).into())
    }
}
