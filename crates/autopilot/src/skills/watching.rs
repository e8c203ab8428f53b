//! Finding guards, and telling which way they face and whether they are in sight.

use bevy::prelude::*;
use parapet_core::{guard::Activity, id::Id, input::Action};
use parapet_snapshot::GuardState;

use crate::{
    geometry::{turn_between, way_of},
    pilot::Pilot,
    stuck::Outcome,
};

impl Pilot {
    pub fn guard(&self, id: Id) -> Outcome<&GuardState> {
        let guard = self.now.guards.iter().find(|guard| guard.id == id);
        guard.ok_or_else(|| self.stuck(format!("there was no guard {}", id.0)))
    }

    /// The nearest first.
    pub fn living_guards(&self) -> Vec<&GuardState> {
        let mut living: Vec<_> =
            self.now.guards.iter().filter(|guard| !guard.state.is_down()).collect();
        living.sort_by(|a, b| a.pos.distance(self.pos()).total_cmp(&b.pos.distance(self.pos())));
        living
    }

    pub fn guard_near(&self, point: Vec3) -> Outcome<Id> {
        let nearest = (self.living_guards().into_iter())
            .min_by(|a, b| a.pos.distance(point).total_cmp(&b.pos.distance(point)));
        nearest.map(|guard| guard.id).ok_or_else(|| self.stuck("no guard was alive"))
    }

    /// The nearest guard who is aiming or firing.
    pub fn attacker(&self) -> Option<Id> {
        let mut living = self.living_guards().into_iter();
        living.find(|it| matches!(it.activity, Activity::Aiming | Activity::Firing)).map(|it| it.id)
    }

    /// Degrees by which a guard is turned away from a point: 180 with their back to it.
    pub fn degrees_turned_from(&self, guard: Id, point: Vec3) -> Outcome<f32> {
        let guard = self.guard(guard)?;
        let turn = turn_between(way_of(guard.heading.to_radians()), (point - guard.pos).xz());
        Ok(turn.abs().to_degrees())
    }

    /// The skull, or a drone's middle.
    pub(crate) fn head_of(&self, guard: Id) -> Outcome<Vec3> {
        let (guard, lift) = (self.guard(guard)?, self.tuning.fighting.above_head_joint.0);
        Ok(guard.bones.get("head").map_or(guard.pos, |&joint| joint + Vec3::Y * lift))
    }

    /// A snapshot has no walls, so it places a marker and looks where that went.
    pub async fn sees(&mut self, guard: Id) -> Outcome<bool> {
        self.relax();
        self.point_at(self.main_hand, self.head_of(guard)?);
        self.step_frame().await?;
        self.tap(Action::Mark).await?;
        self.step_for(self.tuning.fighting.marking_time.0).await?;
        self.hand_targets[self.main_hand] = None;
        Ok(self.now.markers.iter().any(|it| it.by == self.me().id && it.guard == Some(guard)))
    }
}
