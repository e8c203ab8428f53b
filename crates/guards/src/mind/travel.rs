//! Carries a guard along its course, and keeps it on the floor.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_rapier3d::parry::shape::Ball;
use parapet_core::{damage::Fell, id::Id, level::LevelRules, math::horizontal};

use super::{DT, OnDuty, Scene, Sentry, SentryItem, flight::Trail, gaze::Attention};
use crate::{
    data::Reactions,
    nav::{Ground, Walks, air},
};

/// The corners that a guard has yet to pass.
#[derive(Component, Default, Deref)]
pub struct Course(VecDeque<Vec3>);

#[derive(Component, Default)]
pub struct Legs {
    pub goal: Option<Vec3>,
    pub attention: Attention,
    /// The yaw of the way that it last went.
    pub bearing: f32,
    /// 0..1 through one scan from side to side and back.
    pub scan_phase: f32,
    pub trail: Trail,
    pace: Pace,
    speed: f32,
    fall_speed: f32,
    /// Whether it has met the floor since it was placed.
    has_footing: bool,
    /// It has been pushed off the line to its next corner, which may now graze a wall.
    is_astray: bool,
}

impl Legs {
    pub fn is_falling(&self) -> bool {
        self.fall_speed > 0.0
    }

    pub fn direction(&self) -> Vec3 {
        Quat::from_rotation_y(self.bearing) * Vec3::NEG_Z
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    #[default]
    Walk,
    Run,
}

impl SentryItem<'_, '_> {
    pub(super) fn ground(&self) -> Option<&Ground> {
        self.walks?.0.as_deref()
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.course.is_empty()
    }

    pub(super) fn halt(&mut self) {
        self.course.0.clear();
        self.legs.goal = None;
    }

    pub(super) fn go_to(&mut self, goal: Vec3, pace: Pace, scene: &Scene) {
        let from = self.state.pos;
        (self.legs.goal, self.legs.pace) = (Some(goal), pace);
        let corners = match self.kind.hull_radius() {
            _ if from.distance(goal) < scene.tuning.travel.arrives_within.0 => None,
            None => self.ground().and_then(|ground| ground.path(from, goal)),
            Some(radius) => Some(self.plan_flight(goal, radius, scene)),
        };
        self.course.0 = corners.unwrap_or_default().into();
    }

    /// Goes to within a pace or two of a place, if it is of a kind that leaves its post.
    pub(super) fn approach(&mut self, place: Vec3, pace: Pace, scene: &Scene) {
        if !self.kind.leaves_post {
            return;
        }
        if let Some(radius) = self.kind.hull_radius() {
            return self.go_to(self.vantage(place, radius, scene), pace, scene);
        }
        self.go_to(place, pace, scene);
        let before = self.course.iter().nth_back(1).copied().unwrap_or(self.state.pos);
        if let Some(end) = self.course.0.back_mut() {
            *end = end.move_towards(before, scene.tuning.duty.stops_short.0);
        }
    }

    /// Moves off its course, and no farther than its ground or the walls allow.
    pub(super) fn shift(&mut self, by: Vec3, scene: &Scene) {
        let (from, mesh) = (self.state.pos, &scene.tuning.mesh);
        self.state.pos = match self.kind.hull_radius() {
            Some(radius) => air::toward(&scene.solids, from, from + by, radius),
            None => {
                self.legs.is_astray = true;
                let reach = Vec2::new(mesh.radius.0, 2.0 * mesh.step.0);
                let kept = self.ground().and_then(|ground| ground.within(from + by, reach));
                kept.map_or(from, |kept| from.move_towards(kept.with_y(from.y), by.length()))
            }
        };
    }

    fn clear_stride(&self, stride: Vec3, scene: &Scene) -> Vec3 {
        if !self.legs.is_astray {
            return stride;
        }
        // Slim enough to reach any corner of the mesh, whose edge strays by a cell.
        let mesh = &scene.tuning.mesh;
        let waist = Ball::new((mesh.radius.0 - 1.2 * mesh.cell.0).max(f32::EPSILON));
        let from = self.state.pos + Vec3::Y * mesh.height.0 / 2.0;
        horizontal(scene.solids.slide(&waist, from, stride, |normal| normal))
    }

    fn follow_course(&mut self, scene: &Scene) {
        let wanted = match self.legs.pace {
            _ if self.has_arrived() || self.wound.is_stunned() => 0.0,
            Pace::Walk => self.kind.walk.0,
            Pace::Run => self.kind.run.0,
        };
        let most = scene.tuning.travel.acceleration.0 * DT;
        self.legs.speed += (wanted - self.legs.speed).clamp(-most, most);
        let (mut left, is_flyer) = (self.legs.speed * DT, self.kind.is_flyer());
        while let Some(&corner) = self.course.front().filter(|_| left > 0.0) {
            let to_corner = corner - self.state.pos;
            let (way, distance) =
                if is_flyer { to_corner } else { horizontal(to_corner) }.normalize_and_length();
            let distance = if distance.is_finite() { distance } else { 0.0 };
            if distance > left {
                let stride = self.clear_stride(way * left, scene);
                self.state.pos += stride;
                if horizontal(way) != Vec3::ZERO {
                    self.legs.bearing = Attention::angles(way).x;
                }
                break;
            }
            self.state.pos += way * distance;
            left -= distance;
            self.legs.is_astray = false;
            self.course.0.pop_front();
            if is_flyer {
                self.legs.trail.pass(corner);
            }
        }
    }

    /// Returns the speed of a landing.
    fn keep_to_floor(&mut self, scene: &Scene) -> Option<f32> {
        let (step, radius) = (2.0 * scene.tuning.mesh.step.0, scene.tuning.mesh.radius.0);
        let depth = 2.0 * step + self.legs.fall_speed * DT;
        let from = self.state.pos + Vec3::Y * step;
        // A seam between two boxes is no hole.
        let probes = [Vec3::ZERO, Vec3::X, Vec3::Z].map(|way| from + way * radius / 2.0);
        let floor = probes.into_iter().find_map(|from| scene.solids.ray(from, Vec3::NEG_Y * depth));
        let Some(floor) = floor else {
            self.legs.fall_speed += scene.tuning.travel.gravity.0 * DT;
            self.state.pos.y -= self.legs.fall_speed * DT;
            self.halt();
            return None;
        };
        let height = if floor.distance > 0.0 { from.y - floor.distance } else { self.state.pos.y };
        let is_settled =
            std::mem::replace(&mut self.legs.has_footing, true) && !self.legs.is_falling();
        // On stairs its body rises evenly, and its feet find each tread for themselves.
        let most = if is_settled { self.kind.run.0 * DT } else { f32::INFINITY };
        self.state.pos.y += (height - self.state.pos.y).clamp(-most, most);
        self.legs.is_falling().then(|| std::mem::take(&mut self.legs.fall_speed))
    }
}

pub fn travel(
    mut commands: Commands,
    scene: Scene,
    (rules, reactions): (Res<LevelRules>, Res<Reactions>),
    mut guards: Query<(Entity, Sentry), With<OnDuty>>,
    mut falls: MessageWriter<Fell>,
) {
    for (entity, mut me) in guards.iter_mut().sort::<&Id>() {
        me.follow_course(&scene);
        if let Some(shove) = me.wound.tick(&reactions, me.state.heading) {
            me.shift(shove, &scene);
        }
        if me.kind.is_flyer() {
            continue;
        }
        let is_lost = me.state.pos.y < rules.lost_below;
        if let Some(speed) = me.keep_to_floor(&scene).or(is_lost.then_some(f32::MAX)) {
            falls.write(Fell { who: *me.id, pos: me.state.pos, speed, is_rolled: false });
            // Its old beat is out of reach, so it stands guard where it landed.
            if !is_lost {
                me.beat.post.pos = me.state.pos;
                commands.entity(entity).remove::<Walks>();
            }
        }
    }
}
