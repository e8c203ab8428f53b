//! The types of `bindings/controllers.ron`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{math::Side, tuning_file};
use serde::Deserialize;

tuning_file!(InteractionProfiles, "bindings/controllers.ron");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Pose,
    /// Every profile has it at the same path, so the file does not list it.
    #[serde(skip)]
    Aim,
    Trigger,
    Grip,
    Stick,
    StickClick,
    Lower,
    Upper,
    Menu,
    /// A pad that stands in for the stick.
    StickPad,
    StickPadClick,
    /// A pad that stands in for the two buttons.
    ButtonPad,
    ButtonPadClick,
    Haptic,
}

#[derive(Resource, Deserialize)]
#[serde(transparent)]
pub struct InteractionProfiles(BTreeMap<String, InteractionProfile>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InteractionProfile {
    both: Vec<(Control, String)>,
    left: Vec<(Control, String)>,
    right: Vec<(Control, String)>,
}

pub fn hand_path(side: Side) -> &'static str {
    match side {
        Side::Left => "/user/hand/left",
        Side::Right => "/user/hand/right",
    }
}

impl InteractionProfiles {
    /// Each profile's path, with the full path of every input that it binds.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Vec<(Control, String)>)> {
        self.0.iter().map(|(name, profile)| {
            let hands = [(Side::Left, &profile.left), (Side::Right, &profile.right)];
            let bindings = hands.into_iter().flat_map(|(side, own)| {
                let full = move |(control, input): &(Control, String)| {
                    (*control, format!("{}/{input}", hand_path(side)))
                };
                let aim = full(&(Control::Aim, "input/aim/pose".into()));
                profile.both.iter().chain(own).map(full).chain([aim])
            });
            (name.as_str(), bindings.collect())
        })
    }
}
