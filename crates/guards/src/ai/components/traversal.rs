//! How far a guard has gone along a link.

use bevy::prelude::*;

use crate::{
    data::RouteTuning,
    nav::{
        link::{Link, Move},
        trajectory::{Posture, Trajectory},
    },
};

pub struct Traversal {
    trajectory: Trajectory,
    /// In seconds.
    age: f32,
    /// The floor under a climb.
    foot: Option<Vec3>,
    /// It has lost its grip, and will not land where its path goes on.
    pub has_fallen: bool,
}

impl Traversal {
    pub fn along(link: &Link) -> Self {
        let foot = matches!(link.by, Move::Climb | Move::Ladder).then_some(link.from);
        Self { trajectory: link.trajectory.clone(), age: 0.0, foot, has_fallen: false }
    }

    pub fn landing(&self) -> Vec3 {
        self.trajectory.end
    }

    pub fn landing_speed(&self) -> f32 {
        self.trajectory.landing_speed()
    }

    /// It has no posture once it has landed.
    pub fn advance(&mut self, dt: f32) -> (Vec3, Option<Posture>) {
        self.age += dt;
        let now = self.trajectory.at(self.age);
        now.map_or((self.landing(), None), |(feet, posture)| (feet, Some(posture)))
    }

    /// One who is climbing falls back to the foot of the wall. Nothing stops a jump.
    pub fn lose_grip(&mut self, feet: Vec3, tuning: &RouteTuning) {
        let is_hanging = self.trajectory.at(self.age).is_some_and(|it| it.1 == Posture::Hanging);
        if let Some(foot) = self.foot.filter(|_| is_hanging) {
            let (gravity, speed) = (tuning.courier.gravity, tuning.motion.pace.0);
            let trajectory = Trajectory::starting_at(feet).fall(foot, gravity, speed);
            *self = Self { trajectory, age: 0.0, foot: None, has_fallen: true };
        }
    }
}
