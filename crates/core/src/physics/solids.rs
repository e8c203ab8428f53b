//! Answers gameplay's questions about solid things.

use std::sync::Mutex;

use bevy::{ecs::system::SystemParam, math::bounding::Aabb3d, prelude::*};
use bevy_rapier3d::{
    parry::shape::{Capsule, Shape},
    prelude::*,
};

use super::{
    layers::{GLASS, SOLID, THIN},
    moving::MovingSolid,
    sweep::sweep,
};
use crate::{courier::Body, math::Pose};

/// Metres that a sliding shape keeps from a surface, so that its next sweep starts clear.
const SKIN: f32 = 0.002;
/// The most that a slanting approach multiplies the distance at which the skin is met.
const GLANCING: f32 = 10.0;
/// Radians by which a slide heads away from its surface.
const LIFT: f32 = 1e-4;
/// Enough to slide along a wall, then the crease between two, then stop in a corner.
const SLIDES: usize = 4;
/// Metres round a sweep's path in which boxes are looked for, since one may have moved since the last tick.
const MARGIN: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// Metres travelled before it.
    pub distance: f32,
    /// Out of the solid.
    pub normal: Vec3,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct SolidBox {
    pub pose: Pose,
    pub half_size: Vec3,
}

impl SolidBox {
    pub fn contains(&self, point: Vec3) -> bool {
        Pose::at(point).within(self.pose).pos.abs().cmple(self.half_size).all()
    }

    pub fn nearest_point(&self, to: Vec3) -> Vec3 {
        self.pose * Pose::at(to).within(self.pose).pos.clamp(-self.half_size, self.half_size)
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.nearest_point(point).distance(point)
    }

    /// On the world's axes.
    pub fn bounds(&self) -> Aabb3d {
        Aabb3d::new(self.pose.pos, Mat3::from_quat(self.pose.rot).abs() * self.half_size.abs())
    }
}

/// While it holds a list, each ray and sweep is added to that: where it began, and ended.
#[derive(Resource, Default)]
pub struct Probes(pub Option<Mutex<Vec<[Vec3; 2]>>>);

#[derive(SystemParam)]
pub struct Solids<'w, 's> {
    rapier: ReadRapierContext<'w, 's>,
    boxes: Query<'w, 's, &'static SolidBox>,
    moving: Query<'w, 's, (), With<MovingSolid>>,
    probes: Res<'w, Probes>,
}

impl Solids<'_, '_> {
    fn filter() -> QueryFilter<'static> {
        QueryFilter::new().groups(CollisionGroups::new(Group::ALL, SOLID | GLASS))
    }

    /// The first solid on the way from `from` to `from + travel`.
    pub fn ray(&self, from: Vec3, travel: Vec3) -> Option<Contact> {
        self.cast(
            from,
            travel,
            QueryFilter::new().groups(CollisionGroups::new(Group::ALL, SOLID | GLASS | THIN)),
        )
    }

    /// The same, through glass.
    pub fn opaque_ray(&self, from: Vec3, travel: Vec3) -> Option<Contact> {
        self.cast(from, travel, QueryFilter::new().groups(CollisionGroups::new(Group::ALL, SOLID)))
    }

    /// Whether the first solid on that way is one that can move.
    pub fn meets_moving(&self, from: Vec3, travel: Vec3) -> bool {
        let rapier = self.rapier.single().ok();
        let first = rapier.and_then(|it| it.cast_ray(from, travel, 1.0, true, Self::filter()));
        first.is_some_and(|(solid, _)| self.moving.contains(solid))
    }

    fn cast(&self, from: Vec3, travel: Vec3, filter: QueryFilter) -> Option<Contact> {
        let (direction, length) = Dir3::new_and_length(travel).ok()?;
        let rapier = self.rapier.single().ok()?;
        let hit = rapier.cast_ray_and_get_normal(from, *direction, length, true, filter);
        let contact = hit.map(|(_, hit)| Contact {
            distance: hit.time_of_impact,
            normal: hit.normal.normalize_or(-*direction),
        });
        self.noted(from, travel, contact)
    }

    fn noted(&self, from: Vec3, travel: Vec3, contact: Option<Contact>) -> Option<Contact> {
        if let Some(Ok(mut probes)) = self.probes.0.as_ref().map(Mutex::lock) {
            probes.push([
                from,
                from + contact.map_or(travel, |it| travel.clamp_length_max(it.distance)),
            ]);
        }
        contact
    }

    /// Whether nothing hides `point`. It may lie up to `buried` inside a solid.
    pub fn is_in_sight(&self, from: Vec3, point: Vec3, buried: f32) -> bool {
        let wall = self.ray(from, point - from);
        wall.is_none_or(|wall| from.distance(point) - wall.distance < buried)
    }

    /// Where a player sees and acts from: the head, unless a solid lies between it and the body.
    pub fn viewpoint(&self, body: &Body, head: Vec3) -> Vec3 {
        let neck = body.neck();
        if self.ray(neck, head - neck).is_some() { neck } else { head }
    }

    /// The first solid that an upright capsule meets. One that it is leaving does not count.
    pub fn sweep(&self, shape: &Capsule, from: Vec3, travel: Vec3) -> Option<Contact> {
        let (direction, length) = Dir3::new_and_length(travel).ok()?;
        let size = shape.compute_local_aabb().half_extents();
        let path = Aabb3d::new(from + travel / 2.0, travel.abs() / 2.0 + size + MARGIN);
        let mut first: Option<Contact> = None;
        self.rapier.single().ok()?.intersect_aabb_conservative(path, Self::filter(), |solid| {
            let solid = self.boxes.get(solid).ok();
            let contact = solid.and_then(|solid| sweep(solid, shape, from, direction, length));
            first =
                contact.into_iter().chain(first).min_by(|a, b| a.distance.total_cmp(&b.distance));
            true
        });
        self.noted(from, travel, first)
    }

    /// Visits at least every solid and pane that reaches into an area.
    pub(super) fn each_near(&self, area: Aabb3d, mut visit: impl FnMut(Entity, &SolidBox)) {
        if let Ok(rapier) = self.rapier.single() {
            rapier.intersect_aabb_conservative(area, Self::filter(), |entity| {
                if let Ok(solid) = self.boxes.get(entity) {
                    visit(entity, solid);
                }
                true
            });
        }
    }

    /// Moves a shape as far as it can go, sliding along what it meets, and returns the travel
    /// that it made. `touch` is given each surface's normal, and returns the one to slide on.
    pub fn slide(
        &self,
        shape: &Capsule,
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
