//! Sweeps a capsule against one box. Rapier's general cast is out by centimetres against a tower,
//! and misses about one in 2,500 walls that are met squarely.

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Capsule;

use super::solids::{Contact, SolidBox};
use crate::math::Pose;

/// Metres of gap that count as touching.
const TOUCHING: f32 = 1e-5;
/// A face takes one, and each toward an edge at least halves the way that is left.
const MOST_STEPS: usize = 24;

/// For a sweep, which takes only capsules.
pub fn ball(radius: f32) -> Capsule {
    Capsule::new_y(0.0, radius)
}

/// By conservative advancement: the gap is convex in the distance gone, so a step that would close
/// it at its present rate never goes too far. A box that the capsule is leaving is not met.
pub fn sweep(
    solid: &SolidBox,
    capsule: &Capsule,
    from: Vec3,
    direction: Dir3,
    length: f32,
) -> Option<Contact> {
    let start = Pose::at(from).within(solid.pose);
    let (way, half_axis) = (start.rot * *direction, start.rot * Vec3::Y * capsule.half_height());
    // Measured from the start, so that a large box loses no precision.
    let (low, high) = (-solid.half_size - start.pos, solid.half_size - start.pos);
    let (mut distance, mut normal) = (0.0, Vec3::ZERO);
    for _ in 0..MOST_STEPS {
        let apart;
        (normal, apart) = separation(low - way * distance, high - way * distance, half_axis);
        let (gap, approach) = (apart - capsule.radius, -normal.dot(way));
        if approach <= 0.0 || gap > approach * (length - distance) {
            return None;
        } else if gap < TOUCHING {
            break;
        }
        distance += gap / approach;
    }
    Some(Contact { distance, normal: solid.pose.rot * normal })
}

/// The way and the distance from a box to a segment that is centred on the origin. One that
/// is in the box has the shortest way out through a face.
fn separation(low: Vec3, high: Vec3, half_axis: Vec3) -> (Vec3, f32) {
    let offset = |along: f32| half_axis * along - (half_axis * along).clamp(low, high);
    // It is zero at the nearest point, and is linear between the planes of the faces.
    let slope = |along: f32| offset(along).dot(half_axis);
    let (mut before, mut after) = (-1.0, 1.0);
    for plane in [low, high].iter().flat_map(|it| (it / half_axis).to_array()) {
        if before < plane && plane < after {
            *if slope(plane) < 0.0 { &mut before } else { &mut after } = plane;
        }
    }
    let nearest = match (slope(before), slope(after)) {
        (0.0.., _) => before,
        (_, ..=0.0) => after,
        (falling, rising) => before.lerp(after, falling / (falling - rising)),
    };
    let (normal, apart) = offset(nearest).normalize_and_length();
    if apart > TOUCHING {
        return (normal, apart);
    }
    let face = (high.min(-low) + half_axis.abs()).min_position();
    (Vec3::AXES[face] * -(low + high)[face].signum(), 0.0)
}

#[cfg(test)]
mod tests;
