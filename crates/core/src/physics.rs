//! Runs Rapier on the world's tick, and answers gameplay's questions about solid things.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{parry::shape::Shape, prelude::*};

use crate::{Clock, Pose, Tick};

const SOLID: Group = Group::GROUP_1;
const LOOSE: Group = Group::GROUP_2;
/// Metres that a sliding shape keeps from a surface, so that its next sweep starts clear.
const SKIN: f32 = 0.002;
/// The most that a slanting approach multiplies the distance at which the skin is met.
const GLANCING: f32 = 10.0;
/// Radians by which a slide heads away from its surface.
const LIFT: f32 = 1e-4;
/// Enough to slide along a wall, then the crease between two, then stop in a corner.
const SLIDES: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .insert_resource(TimestepMode::Fixed { dt: Clock::TICK as f32, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(Tick));
}

/// A box that stops bodies, hands, rounds and loose things.
pub fn solid_box(pose: Pose, size: Vec3) -> impl Bundle {
    (
        Transform::from(pose),
        GlobalTransform::from(Transform::from(pose)),
        Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        CollisionGroups::new(SOLID, Group::ALL),
    )
}

/// For a thing that hits solids and its own kind, and is never in a player's way.
pub fn loose_groups() -> CollisionGroups {
    CollisionGroups::new(LOOSE, SOLID | LOOSE)
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// Metres travelled before it.
    pub distance: f32,
    /// Out of the solid.
    pub normal: Vec3,
}

#[derive(SystemParam)]
pub struct Solids<'w, 's> {
    rapier: ReadRapierContext<'w, 's>,
}

impl Solids<'_, '_> {
    fn filter() -> QueryFilter<'static> {
        QueryFilter::new().groups(CollisionGroups::new(Group::ALL, SOLID))
    }

    /// The first solid on the way from `from` to `from + travel`.
    pub fn ray(&self, from: Vec3, travel: Vec3) -> Option<Contact> {
        let (direction, length) = Dir3::new_and_length(travel).ok()?;
        let rapier = self.rapier.single().ok()?;
        let (_, hit) =
            rapier.cast_ray_and_get_normal(from, *direction, length, true, Self::filter())?;
        Some(Contact { distance: hit.time_of_impact, normal: hit.normal.normalize_or(-*direction) })
    }

    /// The first solid that an upright shape meets. One that it is leaving does not count.
    pub fn sweep(&self, shape: &dyn Shape, from: Vec3, travel: Vec3) -> Option<Contact> {
        let (direction, length) = Dir3::new_and_length(travel).ok()?;
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let rapier = self.rapier.single().ok()?;
        let (_, hit) =
            rapier.cast_shape(from, Quat::IDENTITY, *direction, shape, options, Self::filter())?;
        let normal = hit.details.map_or(Vec3::ZERO, |details| details.normal1);
        Some(Contact { distance: hit.time_of_impact, normal: normal.normalize_or(-*direction) })
    }

    /// Moves a shape as far as it can go, sliding along what it meets, and returns the travel
    /// that it made. `touch` is given each surface's normal, and returns the one to slide on.
    pub fn slide(
        &self,
        shape: &dyn Shape,
        from: Vec3,
        mut travel: Vec3,
        mut touch: impl FnMut(Vec3) -> Vec3,
    ) -> Vec3 {
        let mut made = Vec3::ZERO;
        let mut earlier_normal: Option<Vec3> = None;
        for _ in 0..SLIDES {
            let Ok((direction, length)) = Dir3::new_and_length(travel) else {
                break;
            };
            // Looking past the end finds a surface that the shape would end inside the skin of.
            let reach = direction * (length + SKIN * GLANCING);
            let Some(contact) = self.sweep(shape, from + made, reach) else {
                return made + travel;
            };
            let approach = (-direction.dot(contact.normal)).max(GLANCING.recip());
            let free = contact.distance - SKIN / approach;
            if free >= length {
                return made + travel;
            }
            let normal = touch(contact.normal);
            made += direction * free.max(0.0);
            travel -= direction * free.max(0.0);
            travel -= normal * travel.dot(normal).min(0.0);
            // Rounding must not turn a slide along a surface into another hit on it.
            travel += normal * (travel.length() * LIFT);
            if let Some(earlier) = earlier_normal.filter(|earlier| travel.dot(*earlier) < 0.0) {
                let crease = earlier.cross(normal).normalize_or_zero();
                travel = crease * travel.dot(crease);
            }
            earlier_normal = Some(normal);
        }
        made
    }

    pub fn overlaps(&self, shape: &dyn Shape, centre: Vec3) -> bool {
        let mut found = false;
        if let Ok(rapier) = self.rapier.single() {
            rapier.intersect_shape(centre, Quat::IDENTITY, shape, Self::filter(), |_| {
                found = true;
                false
            });
        }
        found
    }

    /// Metres from a point to the nearest solid, up to `limit`. Zero inside one.
    pub fn clearance(&self, point: Vec3, limit: f32) -> f32 {
        let rapier = self.rapier.single().ok();
        rapier
            .and_then(|rapier| rapier.project_point(point, limit, true, Self::filter()))
            .map_or(limit, |(_, nearest)| nearest.point.distance(point).min(limit))
    }
}
