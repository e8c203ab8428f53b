//! What every move needs in order to do its work.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{
    Body, Clock, Cue, CueKind, Input, Mass, Meters, Mode, Origin, Pose, Solids, Stance, Tracking,
    Velocity,
};

use crate::{
    footing::Footing,
    mass::{MassTuning, Masses},
    tuning::MovementTuning,
    walls::NearWall,
    wish::Wish,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mover {
    pub body: &'static mut Body,
    pub origin: &'static mut Origin,
    pub velocity: &'static mut Velocity,
    pub mode: &'static mut Mode,
    pub mass: &'static mut Mass,
    pub meters: &'static mut Meters,
    pub footing: &'static mut Footing,
    pub wall: &'static mut NearWall,
    pub wish: &'static mut Wish,
    pub stance: &'static Stance,
}

#[derive(SystemParam)]
pub struct Moving<'w, 's> {
    pub me: Single<'w, 's, Mover>,
    pub clock: Res<'w, Clock>,
    pub input: Input<'w>,
    pub tracking: Res<'w, Tracking>,
    pub tuning: Res<'w, MovementTuning>,
    pub masses: Res<'w, Masses>,
    pub solids: Solids<'w, 's>,
    pub cues: MessageWriter<'w, Cue>,
}

impl Moving<'_, '_> {
    pub fn mass(&self) -> MassTuning {
        self.masses.of(*self.me.mass)
    }

    pub fn head(&self) -> Pose {
        **self.me.origin * self.input.head
    }

    /// The head's heading, as a level direction.
    pub fn facing(&self) -> Vec3 {
        Quat::from_rotation_y(self.head().yaw()) * Vec3::NEG_Z
    }

    /// Where a rope pulls, and what passes through a ring.
    pub fn middle(&self) -> Vec3 {
        self.me.body.capsule().1
    }

    pub fn is_standing(&self) -> bool {
        self.me.footing.floor.is_some() && self.me.velocity.y <= 0.0
    }

    /// How fast the floor's slope is taking the feet upward.
    pub fn climb_rate(&self) -> f32 {
        let rate = |floor: Vec3| -self.me.velocity.xz().dot(floor.xz()) / floor.y;
        self.me.footing.floor.map_or(0.0, rate)
    }

    pub fn cue(&mut self, kind: CueKind) {
        self.cues.write(Cue::at(kind, self.me.body.feet).felt_by_both());
    }

    pub fn refuse(&mut self, why: &'static str) {
        let pos = self.head().pos;
        self.cues.write(Cue::refused(why, pos).felt_by_both());
    }
}
