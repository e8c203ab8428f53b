//! Turns where the pilot wants to look, move and reach into `Controls`.

use bevy::prelude::*;
use parapet_core::{
    input::{Action, Controls, HandControls},
    math::{Pose, Side, Sided},
};

use crate::{
    geometry::{slope, way_of, yaw_of},
    pilot::Pilot,
    stuck::Outcome,
    targets::HandGoal,
};

/// Metres. A shorter way has no direction worth turning to.
const SHORTEST_WAY: f32 = 0.05;

impl Pilot {
    /// With the head level.
    pub fn face(&mut self, way: Vec2) {
        if way.length() > SHORTEST_WAY {
            (self.yaw, self.pitch) = (yaw_of(way), 0.0);
        }
    }

    /// Faces that way, and pushes the stick fully along it.
    pub fn head_along(&mut self, way: Vec2) {
        self.face(way);
        self.stick = way.normalize_or_zero();
    }

    pub fn look_at(&mut self, point: Vec3) {
        let way = point - self.eyes();
        self.face(way.xz());
        self.pitch = slope(way);
    }

    pub fn hold(&mut self, button: Action, is_down: bool) {
        match is_down {
            true => self.held.insert(button),
            false => self.held.remove(&button),
        };
    }

    /// One frame with the button down and one with it up.
    pub async fn tap(&mut self, button: Action) -> Outcome {
        for is_down in [true, false] {
            self.hold(button, is_down);
            self.step_frame().await?;
        }
        Ok(())
    }

    /// Lets go of the stick and the buttons, but stays crouched.
    pub fn relax(&mut self) {
        self.stick = Vec2::ZERO;
        self.held.retain(|&button| button == Action::Crouch);
    }

    /// Sends a hand to a grip pose in the world. While strafing, it is carried along from there.
    pub(crate) fn reach(&mut self, side: Side, pose: Pose) {
        self.hand_targets[side] = Some(match self.strafe {
            Some(_) => HandGoal::PlaySpace(pose.within(self.me().origin)),
            None => HandGoal::World(pose),
        });
    }

    /// In the play space: on the floor under the head, and turned as the head is.
    pub(crate) fn trunk(&self) -> Pose {
        let rot = self.me().origin.rot.inverse() * Quat::from_rotation_y(self.yaw);
        Pose::new(Vec3::NEG_Y * self.seat_drop, rot)
    }

    pub(crate) fn controls(&self) -> Controls {
        let (trunk, ahead) = (self.trunk(), way_of(self.yaw));
        let hand = |side| {
            let pose = match self.hand_targets[side] {
                Some(HandGoal::World(pose)) => pose.within(self.me().origin),
                Some(HandGoal::PlaySpace(pose)) => pose,
                None => trunk * Pose::from(self.tuning.hands.rest).for_side(side),
            };
            HandControls { grip: self.grips[side], ..HandControls::at(pose) }
        };
        let stick = self.stick.clamp_length_max(1.0);
        let movement = Vec2::new(stick.dot(ahead.perp()), stick.dot(ahead));
        let head = Pose::new(Vec3::Y * Controls::EYE_HEIGHT, Quat::from_rotation_x(self.pitch));
        Controls {
            head: trunk * head,
            hands: Sided::from_fn(hand),
            // Rounding can take a full push past 1.
            movement: movement.clamp(Vec2::NEG_ONE, Vec2::ONE),
            held: self.held.clone(),
            ..default()
        }
    }
}
