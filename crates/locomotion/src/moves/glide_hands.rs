//! Flying the glider with whichever hands are free, as if they held its bar. Neutral is however
//! they were held when they took it, so any posture will do.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    input::{Controls, Device, Tracking},
    math::{Pose, Side, Sided},
};

use crate::tuning::GlideTuning;

#[derive(Default)]
pub struct Bar {
    /// In the play space.
    neutral: Sided<Option<Pose>>,
}

impl Bar {
    /// Right and nose up, as a stick would give them.
    pub fn read(
        &mut self,
        (controls, tracking): (&Controls, &Tracking),
        avatar: &Avatar,
        tuning: &GlideTuning,
    ) -> Vec2 {
        let mut held = Vec::new();
        for side in Side::BOTH {
            let hand = controls.hands[side];
            if controls.device == Device::Headset
                && tracking.hands[side].is_present()
                && avatar.hands[side].holding.is_none()
            {
                held.push((*self.neutral[side].get_or_insert(hand.pose), hand.pose));
            } else {
                self.neutral[side] = None;
            }
        }
        // Both are measured from the vertical, so turning on the spot changes neither.
        let pitch = |(neutral, now): (Pose, Pose)| {
            let [from, to] = [neutral, now].map(|hand| (hand.rot.inverse() * Vec3::Y).yz());
            to.perp_dot(from).atan2(to.dot(from))
        };
        let elevation = |way: Vec3| way.normalize_or_zero().y.clamp(-1.0, 1.0).asin();
        let (roll, pitch) = match held[..] {
            [(neutral, now)] => {
                (elevation(neutral.rot * Vec3::X) - elevation(now.rot * Vec3::X), pitch(held[0]))
            }
            [left, right] => {
                let bank =
                    elevation(right.0.pos - left.0.pos) - elevation(right.1.pos - left.1.pos);
                (bank, pitch(left).midpoint(pitch(right)))
            }
            _ => return Vec2::ZERO,
        };
        Vec2::new(roll, pitch)
            .map(|angle| tuning.stick_by_hand_tilt.at(angle.abs().to_degrees()).copysign(angle))
    }
}
