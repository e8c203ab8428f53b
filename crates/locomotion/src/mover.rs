//! What every move needs in order to do its work.

use bevy::{ecs::query::QueryData, prelude::*};
use parapet_core::{
    authority::Claim,
    avatar::{Avatar, Mass, Meters, Mode},
    courier::{Body, Origin, Stance, Velocity, WantedVelocity},
    cue::{Cue, CueKind},
    grip::Grips,
    guard::Guard,
    id::PlayerId,
    input::{Action, Input, Tracking},
    level::Outlines,
    math::Pose,
    physics::Solids,
    settings::Settings,
    time::Clock,
};

use crate::{
    climbing::ClimbingTuning,
    comfort::ComfortTuning,
    footing::Footing,
    masses::{Gravity, MassTuning, Masses},
    tuning::MovementTuning,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mover {
    pub player: &'static PlayerId,
    pub body: &'static mut Body,
    pub origin: &'static mut Origin,
    pub velocity: &'static mut Velocity,
    pub mode: &'static mut Mode,
    pub mass: &'static mut Mass,
    pub meters: &'static mut Meters,
    pub footing: &'static mut Footing,
    pub wall: &'static mut NearWall,
    pub wish: &'static mut Wish,
    pub grips: &'static mut Grips,
    pub wanted: &'static mut WantedVelocity,
    pub stance: &'static Stance,
}

/// One courier, in one step.
pub struct Moving<'a, 'w, 's> {
    pub me: MoverItem<'w, 's>,
    pub input: &'a Input,
    pub tracking: &'a Tracking,
    pub settings: &'a Settings,
    /// As the last step left it.
    pub avatar: &'a Avatar,
    pub clock: &'a Clock,
    pub tuning: &'a MovementTuning,
    pub comfort: &'a ComfortTuning,
    pub climbing: &'a ClimbingTuning,
    pub outlines: &'a Outlines,
    /// Each guard who stands in the way.
    pub guards: &'a [Guard],
    /// The foot of each console and cradle.
    pub fixtures: &'a [Vec3],
    pub masses: &'a Masses,
    pub solids: &'a Solids<'a, 'a>,
    /// These are sent once every move has run.
    pub cues: Vec<Cue>,
    pub claims: Vec<Claim>,
    pub relocation: Option<Vec3>,
}

impl Moving<'_, '_, '_> {
    pub fn mass(&self) -> MassTuning {
        self.masses.of(*self.me.mass)
    }

    /// Metres a second squared. None to speak of, for a mass that floats.
    pub fn gravity(&self) -> f32 {
        match self.mass().gravity {
            Gravity::Falls(gravity) => gravity.0,
            Gravity::Floats { .. } => 0.0,
        }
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
        self.cues.push(Cue::at(kind, self.me.body.feet).felt_by_both());
    }

    pub fn refuse(&mut self, why: &'static str) {
        let pos = self.head().pos;
        self.cues.push(Cue::refused(why, pos).felt_by_both());
    }
}

#[derive(Component, Default)]
pub struct Wish {
    /// The stick, as a level vector no longer than 1.
    pub way: Vec3,
    /// Crouched by the button, or far enough for real.
    pub is_ducking: bool,
    /// A player who is down can only look about.
    pub is_down: bool,
}

impl Wish {
    pub fn holds(&self, input: &Input, action: Action) -> bool {
        !self.is_down && input.holds(action)
    }

    pub fn pressed(&self, input: &Input, action: Action) -> bool {
        !self.is_down && input.pressed(action)
    }
}

#[derive(Component, Default)]
pub struct NearWall {
    /// Level, and out of the wall.
    pub normal: Option<Vec3>,
    /// Seconds for which walls are passed over, after a jump from one.
    pub ignored_for: f32,
    /// Seconds for which the normal is kept, while a rib hides the wall behind it.
    pub kept_for: f32,
}
