//! Moves a guard along its path and its links, and keeps it on the floor.

use bevy::prelude::*;
use parapet_core::{
    damage::Fell, id::Id, level::LevelRules, math::horizontal, physics::ball, time::Clock,
};

use super::{
    agent::{Agent, AgentItem},
    components::{
        state::{AiActive, Held},
        steering::{Attention, MoveSpeed, Steering},
        traversal::Traversal,
    },
    context::{AiContext, DT},
    navigation::{PendingNavArea, Unmapped},
};
use crate::{
    data::Reactions,
    nav::{air, map::NavArea, trajectory::Posture},
};

impl AgentItem<'_, '_> {
    /// Whether it is on a link: in the air, or on a wall.
    pub(super) fn is_traversing(&self) -> bool {
        self.steering.traversal.is_some()
    }

    /// Moves off its path, and no farther than its island or the walls allow.
    pub(super) fn shift(&mut self, by: Vec3, context: &AiContext) {
        let (from, mesh) = (self.state.pos, &context.tuning.mesh);
        self.state.pos = match self.kind.hull_radius() {
            _ if self.kind.is_mounted() => from,
            Some(radius) => air::toward(&context.solids, from, from + by, radius),
            None if self.is_traversing() => from,
            None if self.nav_area.is_none() => {
                self.steering.is_astray = true;
                let to = from + self.clear_stride(by, context);
                let ahead = to + by.normalize_or_zero() * mesh.radius.0;
                let step = Vec3::Y * mesh.step.0;
                let floor = context.solids.ray(ahead + step, -2.0 * step);
                if floor.is_some_and(|it| it.distance > 0.0) { to } else { from }
            }
            None => {
                self.steering.is_astray = true;
                let reach = Vec2::new(mesh.radius.0, 2.0 * mesh.step.0);
                let kept = self.ground().and_then(|ground| ground.within(from + by, reach));
                kept.map_or(from, |kept| from.move_towards(kept.with_y(from.y), by.length()))
            }
        };
    }

    fn clear_stride(&self, stride: Vec3, context: &AiContext) -> Vec3 {
        if !self.steering.is_astray {
            return stride;
        }
        // Slim enough to reach any corner of the mesh, whose edge strays by a cell.
        let mesh = &context.tuning.mesh;
        let waist = ball((mesh.radius.0 - 1.2 * mesh.cell.0).max(f32::EPSILON));
        let from = self.state.pos + Vec3::Y * mesh.height.0 / 2.0;
        horizontal(context.solids.slide(&waist, from, stride, |normal| normal))
    }

    fn follow_path(&mut self, context: &AiContext) {
        let is_running_up = self.steering.links.front().is_some_and(|link| {
            link.from.distance(self.state.pos) < link.from.distance(link.run_up)
        });
        let wanted = match self.steering.pace {
            _ if self.path.is_empty() || self.wound.is_stunned() => 0.0,
            _ if is_running_up => self.kind.run.0,
            MoveSpeed::Walk => self.kind.walk.0,
            MoveSpeed::Run => self.kind.run.0,
        };
        let most = context.tuning.movement.acceleration.0 * DT;
        self.steering.speed += (wanted - self.steering.speed).clamp(-most, most);
        let (mut left, is_flyer) = (self.steering.speed * DT, self.kind.is_flyer());
        while let Some(&corner) = self.path.front().filter(|_| left > 0.0) {
            let to_corner = corner - self.state.pos;
            let (way, distance) =
                if is_flyer { to_corner } else { horizontal(to_corner) }.normalize_and_length();
            let distance = if distance.is_finite() { distance } else { 0.0 };
            if distance > left {
                let stride = self.clear_stride(way * left, context);
                self.state.pos += stride;
                // What stops it may be a door, which is on no map, so it does not push on against that.
                if stride.dot(way) < left / 2.0 {
                    (self.steering.is_astray, self.steering.must_replan) = (false, true);
                }
                if horizontal(way) != Vec3::ZERO {
                    self.steering.bearing = Attention::angles(way).x;
                }
                break;
            }
            self.state.pos += way * distance;
            left -= distance;
            self.steering.is_astray = false;
            self.path.0.pop_front();
            if let Some(link) = self.steering.links.pop_front_if(|link| link.from == corner) {
                self.path.0.pop_front();
                self.steering.bearing = Attention::angles(link.to - link.from).x;
                self.steering.traversal = Some(Traversal::along(&link));
                break;
            }
        }
    }

    /// Goes on along its link, and returns the speed of a landing.
    fn traverse(&mut self, mut traversal: Traversal, context: &AiContext) -> Option<f32> {
        if self.wound.is_stunned() {
            traversal.lose_grip(self.state.pos, &context.routes);
        }
        let before = self.state.pos;
        let posture;
        (self.state.pos, posture) = traversal.advance(DT);
        self.state.is_ducking = posture == Some(Posture::Tucked);
        // It looks where it is going, and so faces the wall that it climbs.
        self.steering.attention =
            Attention::Scan { about: Vec2::X * self.steering.bearing, by: 0.0 };
        if posture.is_some() {
            let speed = horizontal(self.state.pos - before).length() / DT;
            self.steering.speed = speed.min(self.kind.run.0);
            self.steering.traversal = Some(traversal);
            return None;
        }
        self.find_island(self.state.pos, context);
        self.steering.must_replan |= traversal.has_fallen;
        Some(traversal.landing_speed())
    }

    /// Returns the speed of a landing.
    fn keep_to_floor(&mut self, context: &AiContext) -> Option<f32> {
        let (step, radius) = (2.0 * context.tuning.mesh.step.0, context.tuning.mesh.radius.0);
        let depth = 2.0 * step + self.steering.fall_speed * DT;
        let from = self.state.pos + Vec3::Y * step;
        // A seam between two boxes is no hole.
        let probes = [Vec3::ZERO, Vec3::X, Vec3::Z].map(|way| from + way * radius / 2.0);
        let floor =
            probes.into_iter().find_map(|from| context.solids.ray(from, Vec3::NEG_Y * depth));
        let Some(floor) = floor else {
            self.steering.fall_speed += context.tuning.movement.gravity.0 * DT;
            self.state.pos.y -= self.steering.fall_speed * DT;
            self.halt();
            return None;
        };
        let height = if floor.distance > 0.0 { from.y - floor.distance } else { self.state.pos.y };
        let is_settled =
            std::mem::replace(&mut self.steering.has_footing, true) && !self.steering.is_falling();
        // On stairs its body rises evenly, and its feet find each tread for themselves.
        let most = if is_settled { self.kind.run.0 * DT } else { f32::INFINITY };
        self.state.pos.y += (height - self.state.pos.y).clamp(-most, most);
        self.steering.is_falling().then(|| std::mem::take(&mut self.steering.fall_speed))
    }
}

pub fn move_guards(
    mut commands: Commands,
    context: AiContext,
    (rules, reactions, clock): (Res<LevelRules>, Res<Reactions>, Res<Clock>),
    mut guards: Query<(Entity, Agent), (With<AiActive>, Without<Held>)>,
    mut held: Query<&mut Steering, With<Held>>,
    mut falls: MessageWriter<Fell>,
) {
    for mut steering in &mut held {
        steering.traversal = None;
    }
    for (entity, mut me) in guards.iter_mut().sort::<&Id>() {
        if std::mem::take(&mut me.steering.must_replan) {
            me.replan(&context);
        }
        if !me.is_traversing() {
            me.follow_path(&context);
        }
        if let Some(shove) = me.wound.tick(&reactions, me.state.heading) {
            me.shift(shove, &context);
        }
        if me.kind.is_flyer() {
            continue;
        }
        if let Some(traversal) = me.steering.traversal.take() {
            if let Some(speed) = me.traverse(traversal, &context) {
                falls.write(Fell { who: *me.id, pos: me.state.pos, speed, is_rolled: false });
            }
            continue;
        }
        let is_lost = me.state.pos.y < rules.lost_below;
        if let Some(speed) = me.keep_to_floor(&context).or(is_lost.then_some(f32::MAX)) {
            falls.write(Fell { who: *me.id, pos: me.state.pos, speed, is_rolled: false });
            // Its old patrol route is out of reach, so it stands guard where it landed.
            if !is_lost {
                me.patrol.post.pos = me.state.pos;
                let unmapped = Unmapped::from_now(&clock, &context.tuning.mesh);
                commands.entity(entity).remove::<(NavArea, PendingNavArea)>().insert(unmapped);
            }
        }
    }
}
