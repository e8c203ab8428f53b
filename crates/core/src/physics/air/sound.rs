//! What a noise loses on its way.

use bevy::prelude::*;

use super::{map::AirMap, obstacle::Medium};
use crate::physics::Solids;

/// Metres. A gap under twice this, such as the crack round a shut door, passes no sound.
const RADIUS: f32 = 0.1;
/// Metres aside and up to a second ray, which cannot go through the same crack as the first.
const BESIDE: f32 = 0.04;

/// The share of its range that a noise keeps. The default is for a body, which passes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Acoustics {
    /// On the straight line, however many walls that crosses.
    pub through_wall: f32,
    pub through_door: f32,
    pub through_pane: f32,
    /// Metres of range that a right angle costs. A slight bend costs next to nothing.
    pub per_bend: f32,
}

impl Acoustics {
    /// The share that is sure to come along the straight line. Only a search can find more.
    pub fn direct_share(&self, solids: &Solids, source: Vec3, ears: Vec3) -> f32 {
        let travel = source - ears;
        let beside = ears + (travel.cross(Vec3::Y).normalize_or(Vec3::X) + Vec3::Y) * BESIDE;
        if solids.opaque_ray(ears, travel).is_some() {
            self.through_wall
        } else if solids.ray(beside, travel).is_none() {
            1.0
        } else if solids.opaque_ray(beside, travel).is_none() {
            self.through_pane
        } else {
            self.through_wall
        }
    }

    /// What a search keeps as it goes from one cell to the next.
    pub(super) fn share_entering(&self, from: Medium, to: Medium) -> f32 {
        match to {
            _ if from == to => 1.0,
            Medium::Open => 1.0,
            Medium::Pane => self.through_pane.min(1.0),
            Medium::Door => self.through_door.min(1.0),
            Medium::Wall => 0.0,
        }
    }
}

impl AirMap {
    pub fn for_sound() -> Self {
        Self::new(RADIUS)
    }
}
