//! Finds the floor under the feet. The capsule floats a step's height above it, so steps and
//! seams never catch it.

use bevy::prelude::*;
use parapet_core::{courier::Body, physics::Solids};

/// Metres within which feet count as on a floor.
pub const TOUCHING: f32 = 0.005;

#[derive(Component)]
pub struct Footing {
    /// The normal of the floor that the feet are on.
    pub floor: Option<Vec3>,
    /// Held up with no floor, as between two steep slopes. A jump gets out of that.
    pub is_wedged: bool,
    /// The downward speed of a landing in this step.
    pub impact: Option<f32>,
    /// Seconds since the last landing.
    pub since_landing: f32,
    /// Where the last step left the feet.
    pub left_at: Vec3,
    pub velocity_at_start: Vec3,
    pub middle_at_start: Vec3,
}

impl Default for Footing {
    fn default() -> Self {
        Self {
            floor: Some(Vec3::Y),
            is_wedged: false,
            impact: None,
            since_landing: f32::INFINITY,
            left_at: Vec3::ZERO,
            velocity_at_start: Vec3::ZERO,
            middle_at_start: Vec3::ZERO,
        }
    }
}

pub struct Floor {
    pub height: f32,
    pub normal: Vec3,
}

/// A floor within `depth` below a point.
pub fn floor_below(solids: &Solids, from: Vec3, depth: f32, least_upness: f32) -> Option<Floor> {
    let contact = solids.ray(from, Vec3::NEG_Y * depth)?;
    let is_floor = contact.distance > 0.0 && contact.normal.y >= least_upness;
    is_floor.then_some(Floor { height: from.y - contact.distance, normal: contact.normal })
}

/// A floor between the capsule and `reach` below the feet. One under the body's middle is
/// preferred, and failing that an edge under its rim holds it up.
pub fn find_floor(solids: &Solids, body: &Body, reach: f32, least_upness: f32) -> Option<Floor> {
    const RIM: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    const RIM_SHARE: f32 = 0.7;
    let probe = |way: Vec3| {
        let from = body.feet + way * body.radius * RIM_SHARE + Vec3::Y * body.step_height;
        floor_below(solids, from, body.step_height + reach, least_upness)
    };
    probe(Vec3::ZERO)
        .or_else(|| RIM.into_iter().filter_map(probe).max_by(|a, b| a.height.total_cmp(&b.height)))
}
