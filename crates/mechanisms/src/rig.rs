//! Where a placed mechanism's parts are, at any position.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    courier::Body,
    id::Id,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement},
    physics::SolidBox,
};

use crate::kind::{Joint, MechanismKind, MechanismKinds};

/// A small change of position, for finding which way a point goes.
const NUDGE: f32 = 1e-2;
/// Metres to either side of a leaf within which a guard would brush it.
pub const SHOULDER: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Rig<'a> {
    pub kind: &'a MechanismKind,
    pub base: Pose,
    /// How many times its kind's travel it has.
    pub(crate) stretch: f32,
}

impl MechanismKinds {
    /// None for a kind that the assets lack.
    pub fn rig(&self, placement: &MechanismPlacement, base: Pose) -> Option<Rig<'_>> {
        let kind = self.get(&placement.kind)?;
        let stretch = match (kind.joint, placement.travel) {
            (Joint::Slide(usual), Some(travel)) => travel.0 / usual.0.length(),
            _ => 1.0,
        };
        Some(Rig { kind, base, stretch })
    }
}

#[derive(SystemParam)]
pub struct Mechanisms<'w, 's> {
    kinds: Res<'w, MechanismKinds>,
    placed: Query<
        'w,
        's,
        (&'static Id, &'static MechanismPlacement, &'static Pose, &'static Mechanism),
    >,
}

impl Mechanisms<'_, '_> {
    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &MechanismPlacement, Rig<'_>, Mechanism)> {
        let placed = self.placed.iter().sort::<&Id>();
        placed
            .filter_map(|(&id, it, &pose, &state)| Some((id, it, self.kinds.rig(it, pose)?, state)))
    }

    pub fn get(&self, id: Id) -> Option<(Rig<'_>, Mechanism)> {
        let (_, placement, &pose, &state) = self.placed.iter().find(|it| *it.0 == id)?;
        Some((self.kinds.rig(placement, pose)?, state))
    }
}

impl Rig<'_> {
    /// From the model's node `moving` as it was made, to where it is.
    pub fn displacement(&self, position: f32) -> Pose {
        match self.kind.joint {
            Joint::Hinge { axis, turn } => {
                Pose::turned(Quat::from_axis_angle(axis.0.normalize(), turn.radians() * position))
            }
            Joint::Slide(travel) => Pose::at(travel.0 * self.stretch * position),
            Joint::Fixed => Pose::IDENTITY,
        }
    }

    pub(crate) fn moving(&self, position: f32) -> Pose {
        self.base * self.kind.pivot * self.displacement(position)
    }

    pub fn handles(&self, position: f32) -> impl Iterator<Item = Pose> {
        let moving = self.moving(position);
        self.kind.handles.iter().map(move |&handle| moving * handle)
    }

    pub(crate) fn solids(&self, position: f32) -> impl Iterator<Item = SolidBox> {
        let moving = self.moving(position);
        self.kind.solids.iter().map(move |it| it.within(moving))
    }

    pub(crate) fn clamped(&self, position: f32) -> f32 {
        position.clamp(if self.kind.swings_both_ways { -1.0 } else { 0.0 }, 1.0)
    }

    /// The metres that a point on it would go in its whole travel, at the rate that it has there.
    pub fn heading_of(&self, point: Vec3, position: f32) -> Vec3 {
        let local = Pose::at(point).within(self.moving(position)).pos;
        let [from, to] = [position, position + NUDGE].map(|it| self.displacement(it) * local);
        (self.base * self.kind.pivot).rot * (to - from) / NUDGE
    }

    /// The change of position that takes a point on it nearest to `to`.
    pub(crate) fn change_toward(&self, from: Vec3, to: Vec3) -> f32 {
        let frame = self.base * self.kind.pivot;
        let [from, to] = [from, to].map(|it| Pose::at(it).within(frame).pos);
        match self.kind.joint {
            Joint::Hinge { axis, turn } => {
                let axis = axis.0.normalize();
                let [from, to] = [from, to].map(|it| it.reject_from_normalized(axis));
                from.cross(to).dot(axis).atan2(from.dot(to)) / turn.radians()
            }
            Joint::Slide(travel) => {
                (to - from).dot(travel.0) / (travel.0.length_squared() * self.stretch)
            }
            Joint::Fixed => 0.0,
        }
    }

    /// The point of its solids that is nearest to a body, and the point of the body's axis nearest that.
    pub(crate) fn nearest_to(&self, body: &Body, position: f32) -> Option<[Vec3; 2]> {
        let (capsule, centre) = body.capsule();
        let half = Vec3::Y * capsule.half_height();
        let pairs = self.solids(position).map(|solid| {
            let on_axis =
                |near: Vec3| solid.nearest_point(near).clamp(centre - half, centre + half);
            let core = on_axis(on_axis(centre));
            [solid.nearest_point(core), core]
        });
        pairs.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))
    }

    /// Whether it would hit someone who stands there, on its way between two positions.
    pub(crate) fn sweeps(&self, from: f32, to: f32, feet: Vec3) -> bool {
        const STEPS: u8 = 8;
        let positions = (1..=STEPS).map(|nth| from.lerp(to, f32::from(nth) / f32::from(STEPS)));
        let gap = |position| {
            self.solids(position).map(|it| it.distance_to(feet)).fold(f32::MAX, f32::min)
        };
        // It cannot hit one whom it is leaving.
        let near = gap(from).min(SHOULDER);
        positions.map(gap).any(|it| it < near)
    }

    /// `to`, or `from` if that would drive it into one of the bodies. Nothing may push a player.
    pub(crate) fn stopped_by<'a>(
        &self,
        bodies: impl IntoIterator<Item = &'a Body>,
        from: f32,
        to: f32,
    ) -> f32 {
        let gap = |body: &Body, position| {
            self.nearest_to(body, position).map_or(f32::MAX, |[a, b]| a.distance(b))
        };
        let is_hit = |body: &Body| gap(body, to) < body.radius.min(gap(body, from));
        if !self.kind.is_thin && bodies.into_iter().any(is_hit) { from } else { to }
    }
}
