//! Moves a guard along its path, and keeps it on the floor.

use bevy::prelude::*;
use parapet_core::{
    damage::Fell, id::Id, level::LevelRules, math::horizontal, physics::ball, time::Clock,
};

use super::{
    agent::{Agent, AgentItem},
    components::{
        state::{AiActive, Held},
        steering::{Attention, MoveSpeed},
    },
    context::{AiContext, DT},
    navigation::Unmapped,
};
use crate::{
    data::Reactions,
    nav::{
        air,
        island::{NavArea, NavIsland},
    },
};

impl AgentItem<'_, '_> {
    pub(super) fn ground(&self) -> Option<&NavIsland> {
        self.nav_area?.0.as_deref()
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.path.is_empty()
    }

    pub(super) fn halt(&mut self) {
        self.path.0.clear();
        self.steering.goal = None;
    }

    pub(super) fn go_to(&mut self, goal: Vec3, pace: MoveSpeed, context: &AiContext) {
        let from = self.state.pos;
        (self.steering.goal, self.steering.pace) = (Some(goal), pace);
        let corners = match self.kind.hull_radius() {
            _ if from.distance(goal) < context.tuning.movement.arrives_within.0 => None,
            None => self.ground().and_then(|ground| ground.path(from, goal)),
            Some(radius) => Some(self.plan_flight(goal, radius, context)),
        };
        self.path.0 = corners.unwrap_or_default().into();
    }

    /// Goes to within a pace or two of a place, if it is of a kind that leaves its post.
    pub(super) fn approach(&mut self, place: Vec3, pace: MoveSpeed, context: &AiContext) {
        if !self.kind.leaves_post {
            return;
        }
        if let Some(radius) = self.kind.hull_radius() {
            return self.go_to(self.vantage(place, radius, context), pace, context);
        }
        self.go_to(place, pace, context);
        let before = self.path.iter().nth_back(1).copied().unwrap_or(self.state.pos);
        if let Some(end) = self.path.0.back_mut() {
            *end = end.move_towards(before, context.tuning.duty.stops_short.0);
        }
    }

    /// Moves off its path, and no farther than its island or the walls allow.
    pub(super) fn shift(&mut self, by: Vec3, context: &AiContext) {
        let (from, mesh) = (self.state.pos, &context.tuning.mesh);
        self.state.pos = match self.kind.hull_radius() {
            Some(radius) => air::toward(&context.solids, from, from + by, radius),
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
        let wanted = match self.steering.pace {
            _ if self.has_arrived() || self.wound.is_stunned() => 0.0,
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
                if horizontal(way) != Vec3::ZERO {
                    self.steering.bearing = Attention::angles(way).x;
                }
                break;
            }
            self.state.pos += way * distance;
            left -= distance;
            self.steering.is_astray = false;
            self.path.0.pop_front();
            if is_flyer {
                self.steering.trail.pass(corner);
            }
        }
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
    mut falls: MessageWriter<Fell>,
) {
    for (entity, mut me) in guards.iter_mut().sort::<&Id>() {
        me.follow_path(&context);
        if let Some(shove) = me.wound.tick(&reactions, me.state.heading) {
            me.shift(shove, &context);
        }
        if me.kind.is_flyer() {
            continue;
        }
        let is_lost = me.state.pos.y < rules.lost_below;
        if let Some(speed) = me.keep_to_floor(&context).or(is_lost.then_some(f32::MAX)) {
            falls.write(Fell { who: *me.id, pos: me.state.pos, speed, is_rolled: false });
            // Its old patrol route is out of reach, so it stands guard where it landed.
            if !is_lost {
                me.patrol.post.pos = me.state.pos;
                let unmapped = Unmapped::from_now(&clock, &context.tuning.mesh);
                commands.entity(entity).remove::<NavArea>().insert(unmapped);
            }
        }
    }
}
