//! Picks a place to hide from a threat, and a place beside or above it to shoot from.

use bevy::prelude::*;
use parapet_core::math::horizontal;

use super::{agent::AgentItem, components::behaviour::Cover, context::AiContext};

/// The nearest, among the points where its ground meets a wall. `taken` are other guards' places,
/// and `farthest` is from the threat.
pub fn find(
    me: &AgentItem,
    threat: Vec3,
    taken: &[Vec3],
    farthest: f32,
    context: &AiContext,
) -> Option<Cover> {
    let (ground, tuning, pos) = (me.ground()?, &context.tuning.fight, me.state.pos);
    let home = if me.kind.leaves_post { pos } else { me.patrol.post.pos };
    let mut places: Vec<_> = (ground.rim.iter().copied())
        .filter(|place| place.distance(home) < me.kind.cover_within.0)
        .filter(|place| (tuning.nearest_threat.0..farthest).contains(&place.distance(threat)))
        .filter(|place| {
            taken.iter().all(|it| it.distance(*place) > 2.0 * context.tuning.movement.spacing.0)
        })
        .collect();
    places.sort_by(|a, b| a.distance_squared(pos).total_cmp(&b.distance_squared(pos)));
    let ducked = Vec3::Y * me.kind.eye_height(true);
    places.into_iter().take(tuning.most_places_tried).find_map(|hide| {
        let shield = context.solids.opaque_ray(hide + ducked, threat - hide - ducked)?;
        if shield.distance > tuning.cover_depth.0 {
            return None;
        }
        let aside =
            horizontal(threat - hide).normalize_or_zero().cross(Vec3::Y) * tuning.step_out.0;
        let reach = Vec2::new(context.tuning.mesh.cell.0, 2.0 * context.tuning.mesh.step.0);
        let beside = [aside, -aside].into_iter().filter_map(|step| {
            ground
                .within(hide + step, reach)
                .filter(|_| context.is_clear(hide + ducked, hide + step + ducked))
        });
        let peek =
            [hide].into_iter().chain(beside).find(|&place| me.has_shot(place, threat, context))?;
        (me.walk_to(hide, context)? < 2.0 * me.kind.cover_within.0).then_some(Cover { hide, peek })
    })
}
