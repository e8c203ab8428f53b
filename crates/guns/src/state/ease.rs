//! Keeps a thing from jumping when what carries it changes. The gap at the change is held as
//! an offset that shrinks to exactly nothing, so the thing never trails its new carrier.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    math::{Pose, Side},
};

use crate::data::HandsTuning;

/// What decides a pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PoseSource {
    /// It has only just been made, and has no place to come from.
    #[default]
    New,
    Free,
    Hand(Side, Socket),
    /// A heavy thing, which hands go to.
    Lifted,
    Dragged,
    /// A hand that is on something other than an item.
    Gripping,
    Holster(usize),
    /// Held against a well that will not take it.
    Barred,
    Well {
        held: bool,
        latched: bool,
    },
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Ease {
    pub anchor: PoseSource,
    gap: Pose,
    age: f32,
    duration: f32,
}

impl Ease {
    /// The pose to draw. `current` and `target` may be in any one frame.
    pub fn follow(
        &mut self,
        anchor: PoseSource,
        current: Pose,
        target: Pose,
        dt: f32,
        tuning: &HandsTuning,
    ) -> Pose {
        if self.anchor != anchor {
            self.gap = match self.anchor {
                PoseSource::New => Pose::IDENTITY,
                _ => current.within(target),
            };
            let flight = self.gap.pos.length() / tuning.reach.pull_speed.0.max(f32::EPSILON);
            self.duration = tuning.ease.0 + flight;
            self.age = 0.0;
            self.anchor = anchor;
        }
        self.age += dt;
        target * self.offset()
    }

    /// From the target to what is drawn.
    pub fn offset(&self) -> Pose {
        if self.age >= self.duration {
            return Pose::IDENTITY;
        }
        let closed = SmoothStepCurve.sample_clamped(self.age / self.duration);
        self.gap.lerp(Pose::IDENTITY, closed)
    }

    /// With no easing.
    pub fn arrive(&mut self, anchor: PoseSource, target: Pose) -> Pose {
        *self = Self { anchor, ..default() };
        target
    }

    pub fn set_free(&mut self) {
        *self = Self { anchor: PoseSource::Free, ..default() };
    }
}
