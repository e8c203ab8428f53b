//! One frame of a player's input. Headset, mouse and keyboard, `drive`, the autopilot and
//! replays all fill in the same struct.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    avatar::BodySize,
    math::{Pose, Side, Sided},
};

/// As a component, what a courier is being told to do. It holds until it is written again.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    /// In the play space.
    pub head: Pose,
    pub hands: Sided<HandControls>,
    /// Right and forward, −1..1, relative to the head's heading.
    pub movement: Vec2,
    /// −1..1, positive to the right.
    pub turn: f32,
    /// −1..1, positive for the glider's nose up.
    pub pitch: f32,
    /// −1..1, positive for rope in.
    pub rope: f32,
    pub held: BTreeSet<Action>,
    pub device: Device,
    /// The headset is off or showing something else, or the window has lost the mouse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_away: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandControls {
    /// OpenXR's grip pose, in the play space. Ignored while the hand is not tracked.
    pub pose: Pose,
    /// The rotation of OpenXR's aim pose within that. Each kind of controller has its own.
    #[serde(default = "HandControls::usual_aim")]
    pub aim: Quat,
    pub grip: f32,
    pub trigger: f32,
    pub tracked: bool,
}

impl HandControls {
    /// Tracked and open, with the usual aim.
    pub fn at(pose: Pose) -> Self {
        Self { pose, aim: Self::usual_aim(), grip: 0.0, trigger: 0.0, tracked: true }
    }

    /// The way that the glove's model points, and a gun in it.
    pub fn usual_aim() -> Quat {
        Quat::from_rotation_x((-68.0_f32).to_radians())
    }

    /// At the grip, and pointing along its −Z.
    pub fn pointer(&self) -> Pose {
        self.pose * Pose::turned(self.aim)
    }

    /// Turns a grip pose so that what the glove holds points along this controller's aim.
    pub fn aim_correction(&self) -> Quat {
        self.aim * Self::usual_aim().inverse()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Jump,
    Sprint,
    Crouch,
    Dash,
    Glide,
    Hover,
    Grapple,
    Mass,
    EjectLeft,
    EjectRight,
    FireMode,
    Recentre,
    /// A blow at whatever is straight ahead, for a player who has no hand to swing.
    Strike,
    /// What a hand lets go of meanwhile is thrown straight ahead, for the same player.
    Throw,
    /// A hand's motion meanwhile flings or pushes off. That player's hands otherwise swing with the mouse.
    Shove,
    /// That player's hand is going for a hold, a handle or a person. It takes none at other times.
    GraspLeft,
    GraspRight,
    /// `FireMode` does this too, while no gun is held.
    Mark,
    Menu,
    /// On while it is held. A tap leaves it on until the next.
    Cloak,
}

impl Action {
    pub fn eject(side: Side) -> Self {
        match side {
            Side::Left => Self::EjectLeft,
            Side::Right => Self::EjectRight,
        }
    }

    pub fn grasp(side: Side) -> Self {
        match side {
            Side::Left => Self::GraspLeft,
            Side::Right => Self::GraspRight,
        }
    }
}

/// Whose rules apply. In a headset a round leaves along the barrel; on a flat screen it
/// leaves in a cone around the crosshair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    Headset,
    Flat,
}

impl Controls {
    /// On a flat screen the hands swing with the mouse, which is no throw and no push.
    pub fn are_swings_meant(&self) -> bool {
        self.device == Device::Headset || self.held.contains(&Action::Shove)
    }

    /// Where the head starts, and the eye height until the player calibrates.
    pub const EYE_HEIGHT: f32 = BodySize::USUAL_EYE_HEIGHT;
    /// No room is larger, so a pose farther from the play space's centre is a fault.
    pub const ROOM_LIMIT: f32 = 1000.0;
    const RIGHT_HAND_AT_REST: Pose = Pose::at(Vec3::new(0.2, 1.2, -0.3));

    /// And of the buttons and triggers. The head stays, and the hands keep what they hold.
    pub fn let_go_of_sticks(&mut self) {
        *self = Self { head: self.head, hands: self.hands, device: self.device, ..default() };
        (self.hands.left.trigger, self.hands.right.trigger) = (0.0, 0.0);
    }

    /// Names the first control that no device could have produced.
    pub fn check(&self) -> Result<(), String> {
        let pose = |name: &str, pose: Pose| {
            if !pose.is_valid() {
                Err(format!("{name}: not a finite position and a rotation"))
            } else if pose.pos.length() > Self::ROOM_LIMIT {
                Err(format!("{name}.pos: over {} m away", Self::ROOM_LIMIT))
            } else {
                Ok(())
            }
        };
        let axis = |name: &str, value: f32, least: f32| {
            if (least..=1.0).contains(&value) {
                Ok(())
            } else {
                Err(format!("{name}: {value} is outside {least}..1"))
            }
        };
        pose("head", self.head)?;
        for (name, hand) in [("left", self.hands.left), ("right", self.hands.right)] {
            pose(name, hand.pose)?;
            pose(&format!("{name}.aim"), Pose::turned(hand.aim))?;
            axis(&format!("{name}.grip"), hand.grip, 0.0)?;
            axis(&format!("{name}.trigger"), hand.trigger, 0.0)?;
        }
        axis("move", self.movement.x, -1.0)?;
        axis("move", self.movement.y, -1.0)?;
        axis("turn", self.turn, -1.0)?;
        axis("pitch", self.pitch, -1.0)?;
        axis("rope", self.rope, -1.0)
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            head: Pose::at(Vec3::Y * Self::EYE_HEIGHT),
            hands: Sided::from_fn(|side| HandControls::at(Self::RIGHT_HAND_AT_REST.for_side(side))),
            movement: Vec2::ZERO,
            turn: 0.0,
            pitch: 0.0,
            rope: 0.0,
            held: BTreeSet::new(),
            device: Device::Headset,
            is_away: false,
        }
    }
}
