//! What distance, direction and walls do to a sound.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, LocalSettings},
    math::Pose,
    physics::Solids,
};

use crate::mix::MixTuning;

pub const SILENT: f32 = -70.0;
/// Metres inside a solid at which a sound still counts as on its face.
const BURIED: f32 = 0.4;
/// Metres within which a solid overhead is a roof.
const HIGHEST_ROOF: f32 = 40.0;

#[derive(SystemParam)]
pub struct AudioListener<'w, 's> {
    pub mix: Res<'w, MixTuning>,
    pub settings: LocalSettings<'w, 's>,
    pub me: Single<'w, 's, &'static Avatar, With<LocalPlayer>>,
    solids: Solids<'w, 's>,
}

#[derive(Clone, Copy)]
pub struct SpatialMix {
    pub decibels: f32,
    pub pan: f32,
    pub is_muffled: bool,
}

impl SpatialMix {
    pub fn all_around(decibels: f32) -> Self {
        Self { decibels, pan: 0.0, is_muffled: false }
    }
}

impl AudioListener<'_, '_> {
    pub fn hear(&self, source: Vec3, decibels: f32) -> SpatialMix {
        let (mix, head) = (&self.mix, self.me.head);
        let near = mix.near.0.max(f32::EPSILON);
        let offset = Pose::at(source).within(head).pos;
        let distance = offset.length().max(near);
        let is_muffled = distance > near
            && [source, source + Vec3::Y * mix.low_wall.0]
                .iter()
                .all(|&point| !self.solids.is_in_sight(head.pos, point, BURIED));

        let shading = mix.from_behind.0 * (offset.z / distance).max(0.0)
            + mix.through_wall.0 * f32::from(is_muffled);
        SpatialMix {
            decibels: self.over(distance, decibels) + shading,
            pan: mix.widest_pan.0 * offset.x / distance * f32::from(!self.settings.mono),
            is_muffled,
        }
    }

    /// For a sound of the surroundings, which has no direction.
    pub fn ambient(&self, decibels: f32) -> SpatialMix {
        SpatialMix::all_around(decibels + decibels_of(self.settings.ambience))
    }

    /// What is left of a sound after that many metres of air.
    pub fn over(&self, distance: f32, decibels: f32) -> f32 {
        let tenfolds = (distance / self.mix.near.0.max(f32::EPSILON)).max(1.0).log10();
        (decibels + self.mix.per_tenfold_distance.0 * tenfolds).min(0.0)
    }

    pub fn is_under_roof(&self, point: Vec3) -> bool {
        self.solids.ray(point, Vec3::Y * HIGHEST_ROOF).is_some()
    }
}

pub fn decibels_of(gain: f32) -> f32 {
    (20.0 * gain.log10()).max(SILENT)
}

pub fn gain_of(decibels: f32) -> f32 {
    10_f32.powf(decibels / 20.0)
}
