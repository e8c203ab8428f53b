//! Finds somewhere else to shoot from: round a flank, or just with a clear line.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{agent::AgentItem, context::AiContext};

impl AgentItem<'_, '_> {
    /// Standing there.
    pub(super) fn has_shot(&self, place: Vec3, threat: Vec3, context: &AiContext) -> bool {
        let height = self.kind.eye_height(false) - context.tuning.fight.fires_from_below_eyes.0;
        context.is_clear(place + Vec3::Y * height, threat)
    }

    /// Metres on foot. None if its ground does not go there.
    pub(super) fn walk_to(&self, place: Vec3, context: &AiContext) -> Option<f32> {
        let path = self.ground()?.path(self.state.pos, place)?;
        let arrives = path.last()?.distance(place) < context.awareness.chores.reach.0;
        arrives.then(|| path.windows(2).map(|segment| segment[0].distance(segment[1])).sum())
    }

    /// The nearest that `suits`.
    pub(super) fn firing_place(
        &self,
        threat: Vec3,
        suits: impl Fn(Vec3) -> bool,
        context: &AiContext,
    ) -> Option<Vec3> {
        let (ground, tuning, pos) = (self.ground()?, &context.tactics.places, self.state.pos);
        let rings = tuning.rings.iter().filter(|radius| radius.0 < self.kind.weapon.range.0);
        let points = rings.flat_map(|radius| {
            (0..tuning.bearings).map(move |nth| {
                let turn = Quat::from_rotation_y(TAU * f32::from(nth) / f32::from(tuning.bearings));
                threat.with_y(pos.y) + turn * Vec3::X * radius.0
            })
        });
        let mut points: Vec<_> =
            points.filter(|it| it.distance(pos) < tuning.longest_walk.0).collect();
        points.sort_by(|a, b| a.distance_squared(pos).total_cmp(&b.distance_squared(pos)));
        (points.into_iter().filter(|&point| suits(point)))
            .filter_map(|point| ground.within(point, Vec2::new(tuning.slack.0.0, tuning.slack.1.0)))
            .filter(|&place| self.has_shot(place, threat, context))
            .take(tuning.most_paths_tried)
            .find(|&place| {
                self.walk_to(place, context).is_some_and(|it| it < tuning.longest_walk.0)
            })
    }
}
