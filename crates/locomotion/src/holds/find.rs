//! Finds holds from shape alone: whatever is thin enough to close a hand on, and the edge of
//! whatever faces up, wherever there is room for the fingers.

use bevy::prelude::*;
use parapet_core::{
    grip::{Hold, HoldKind},
    level::{Form, Outline, Outlines},
    math::Pose,
};

use super::place::{Place, Section};
use crate::{
    climbing::{ClimbingTuning, ShapeTuning},
    tuning::MovementTuning,
};

#[derive(Clone, Copy)]
pub struct HoldFinder<'a> {
    outlines: &'a Outlines,
    tuning: &'a ShapeTuning,
    /// The least Y that the normal of a ledge's top has.
    least_upness: f32,
}

/// A place, and the points that must be in the open for a hand to fit there.
struct Candidate {
    place: Place,
    room: [Vec3; 3],
}

impl<'a> HoldFinder<'a> {
    pub fn new(
        outlines: &'a Outlines,
        climbing: &'a ClimbingTuning,
        movement: &MovementTuning,
    ) -> Self {
        Self { outlines, tuning: &climbing.shapes, least_upness: movement.least_upness() }
    }

    /// The nearest place on each edge and bar within `reach`, nearest first. Palms face away from `body`.
    pub fn near(&self, point: Vec3, reach: f32, body: Vec3) -> Vec<Place> {
        let room = self.tuning.thickest_board.0 + self.tuning.palm.0;
        let outlines = self.outlines.near(point, reach + room);
        let mut found = Vec::new();
        for outline in &outlines {
            let is_rod =
                outline.half_size.to_array().iter().filter(|&&it| self.is_rod(it)).count() > 1;
            match outline.form {
                Form::Box if is_rod => {
                    found.extend(self.on_round(&along_longest(outline), point, body))
                }
                Form::Box => self.on_box(outline, point, body, &mut found),
                Form::Round | Form::ZipLine => found.extend(self.on_round(outline, point, body)),
            }
        }
        let is_open = |at: &Vec3| outlines.iter().all(|outline| !outline.contains(*at));
        found.retain(|it| {
            it.place.hold.point.distance(point) < reach && it.room.iter().all(is_open)
        });
        let mut places: Vec<_> = found.into_iter().map(|it| it.place).collect();
        places
            .sort_by(|a, b| a.hold.point.distance(point).total_cmp(&b.hold.point.distance(point)));
        places
    }

    fn is_rod(&self, half_width: f32) -> bool {
        2.0 * half_width <= self.tuning.thickest_rod.0
    }

    /// How far along a length a hand would be, with all of it on. None if that is too short.
    fn along(&self, wanted: f32, half_length: f32) -> Option<f32> {
        let most = half_length - self.tuning.shortest.0 / 2.0;
        (most >= 0.0).then(|| wanted.clamp(-most, most))
    }

    fn on_box(&self, outline: &Outline, near: Vec3, body: Vec3, found: &mut Vec<Candidate>) {
        let (&Outline { pose, half_size: half, .. }, tuning) = (outline, self.tuning);
        let local = Pose::at(near).within(pose).pos;
        for (run, first, second) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let Some(along) = self.along(local[run], half[run]) else {
                continue;
            };
            let width = 2.0 * half[first].max(half[second]);
            let is_beam = width <= tuning.thickest_bar.0 && half[run] >= width;
            for signs in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let faces = [(first, signs.0), (second, signs.1)]
                    .map(|(nth, sign)| (pose.rot * Vec3::AXES[nth] * sign, half[nth]));
                let axis = pose.rot * Vec3::AXES[run];
                let point =
                    pose.pos + axis * along + faces[0].0 * faces[0].1 + faces[1].0 * faces[1].1;
                let ways =
                    [(faces[0], faces[1].0), (faces[1], faces[0].0)].map(|((out, depth), top)| {
                        let is_ledge = top.y >= self.least_upness;
                        let is_board = 2.0 * depth <= tuning.thickest_board.0;
                        let kind = if is_ledge { HoldKind::Ledge } else { HoldKind::Edge };
                        let mut candidate = self.corner(Hold { kind, point, axis }, out, top);
                        if !is_ledge {
                            candidate.place.section =
                                Section::Edge { over: top, half_width: depth };
                        }
                        if !is_ledge && is_board {
                            // A board is pinched, which one that lies against a wall cannot be.
                            candidate.room[2] =
                                candidate.room[1] - out * 2.0 * (depth + tuning.clearance.0);
                        }
                        let facing = out.dot((body - point).normalize_or_zero());
                        (is_ledge || is_board || is_beam).then_some(((is_ledge, facing), candidate))
                    });
                let best = ways.into_iter().flatten().reduce(|a, b| if a.0 >= b.0 { a } else { b });
                found.extend(best.map(|(_, candidate)| candidate));
            }
        }
    }

    fn corner(&self, hold: Hold, out: Vec3, top: Vec3) -> Candidate {
        let tuning = self.tuning;
        let fingers = hold.point - out * tuning.fingers.0 + top * tuning.clearance.0;
        let palm = hold.point - top * tuning.palm.0 + out * tuning.clearance.0;
        let place = Place { hold, out, section: Section::Ledge(top) };
        Candidate { place, room: [fingers, palm, palm] }
    }

    fn on_round(&self, outline: &Outline, near: Vec3, body: Vec3) -> Option<Candidate> {
        let (&Outline { pose, half_size: half, form }, tuning) = (outline, self.tuning);
        let [local, body] = [near, body].map(|it| Pose::at(it).within(pose).pos);
        let is_rod = self.is_rod(half.xy().max_element());
        let way = if is_rod { body.xy() } else { local.xy() }.normalize_or(Vec2::X);
        let radius = (way / half.xy()).length().recip();
        let (out, axis) = (pose.rot * way.extend(0.0), pose.rot * Vec3::Z);
        if 2.0 * half.xy().max_element() > tuning.thickest_bar.0 {
            // The rim of a tank.
            let top = axis * axis.y.signum();
            let point = pose.pos + top * half.z + out * radius;
            let rim = Hold { kind: HoldKind::Ledge, point, axis: top.cross(out) };
            return (top.y >= self.least_upness).then(|| self.corner(rim, out, top));
        }
        let centre = pose.pos + axis * self.along(local.z, half.z)?;
        let kind = match form {
            Form::ZipLine => HoldKind::Line([-1.0, 1.0].map(|end| pose.pos + axis * half.z * end)),
            Form::Box | Form::Round => HoldKind::Bar,
        };
        let hold = Hold { kind, point: centre + out * radius, axis };
        // Fingers and thumb go to either side, but one that is level needs only its upper side.
        let beside = axis.cross(out) * (half.xy().length() + tuning.clearance.0);
        let depth = hold.point - out * tuning.fingers.0;
        let sides = match beside.normalize().y {
            up if up.abs() >= self.least_upness => [up.signum(); 2],
            _ => [1.0, -1.0],
        };
        let front = centre + out * (half.xy().length() + tuning.clearance.0);
        let room = [front, depth + beside * sides[0], depth + beside * sides[1]];
        Some(Candidate {
            place: Place { hold, out, section: Section::Round { radius, is_rod } },
            room,
        })
    }
}

/// The same box, with its length along its Z.
fn along_longest(outline: &Outline) -> Outline {
    let turn = Quat::from_rotation_arc(Vec3::Z, Vec3::AXES[outline.half_size.max_position()]);
    let half_size = (turn.inverse() * outline.half_size).abs();
    Outline { pose: outline.pose * Pose::turned(turn), half_size, ..*outline }
}
