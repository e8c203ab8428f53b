//! A guard as other crates and other machines see it, and the noises that it can hear.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::math::{Pose, shortest_turn};

/// Where a guard starts, and the points that it then walks round.
#[derive(Component, Clone, Debug)]
pub struct GuardPlacement {
    /// A file in `guards/`, without its extension.
    pub kind: Arc<str>,
    pub post: Pose,
    pub route: Vec<Vec3>,
    pub is_blind: bool,
}

impl GuardPlacement {
    /// In one game.
    pub const MOST: usize = 512;
    /// The kind that a script gets unless it names another.
    pub fn usual_kind() -> Arc<str> {
        "patrol".into()
    }
}

/// As a component, the guard as it is drawn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Pose)]
pub struct Guard {
    /// Its feet, or a drone's middle.
    pub pos: Vec3,
    /// Radians about +Y, with zero along −Z.
    pub heading: f32,
    /// The yaw and pitch of its eyes, and of its gun when that is raised.
    pub gaze: Vec2,
    pub alert: Alert,
    pub activity: Activity,
    pub is_ducking: bool,
    /// Whether it was a body that started its search.
    pub has_found_body: bool,
    #[serde(default)]
    pub is_disarmed: bool,
    /// 0..1. At 1 it knows what it has seen.
    pub suspicion: f32,
    /// The place that it is attending to.
    pub focus: Option<Vec3>,
}

impl Guard {
    /// Metres between two states beyond which it was put there, and did not go there.
    const RELOCATED: f32 = 5.0;

    pub fn gaze_rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.gaze.x, self.gaze.y, 0.0)
    }

    pub fn lerp(self, next: Self, fraction: f32) -> Self {
        if self.pos.distance(next.pos) > Self::RELOCATED {
            return next;
        }
        let turn = |from: f32, to: f32| from + shortest_turn(from, to) * fraction;
        Self {
            pos: self.pos.lerp(next.pos, fraction),
            heading: turn(self.heading, next.heading),
            gaze: Vec2::new(turn(self.gaze.x, next.gaze.x), turn(self.gaze.y, next.gaze.y)),
            ..next
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alert {
    #[default]
    Calm,
    /// Back on patrol, but it knows that someone is about.
    Wary,
    Suspicious,
    Searching,
    Fighting,
    Dead,
    /// By the neck.
    Held,
    Unconscious,
}

impl Alert {
    /// In the order of their discriminants.
    pub const ALL: [Self; 8] = [
        Self::Calm,
        Self::Wary,
        Self::Suspicious,
        Self::Searching,
        Self::Fighting,
        Self::Dead,
        Self::Held,
        Self::Unconscious,
    ];

    pub fn is_on_patrol(self) -> bool {
        matches!(self, Self::Calm | Self::Wary)
    }

    pub fn is_down(self) -> bool {
        matches!(self, Self::Dead | Self::Unconscious)
    }

    /// Whether it sees, hears and acts.
    pub fn is_active(self) -> bool {
        !self.is_down() && self != Self::Held
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Idle,
    /// The warning that comes before every burst.
    Aiming,
    Firing,
    Reloading,
    Radioing,
    /// A camera or a drone that has no power.
    Offline,
}

impl Activity {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Noise {
    pub kind: NoiseKind,
    pub pos: Vec3,
    /// Metres at which it can just be heard in the open.
    pub range: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoiseKind {
    /// A player, moving.
    Step,
    /// Something that fell, broke or was struck.
    Thing,
    /// A guard's gun, or a trip beam's bell.
    Commotion,
    /// A player's gun.
    Shot,
}
