//! Takes a guard round a door that stands open, and clear of one that swings. No navigation mesh has doors.

use bevy::prelude::*;
use parapet_core::{
    evidence::ResetMechanism,
    math::horizontal,
    mechanism::{DoorLeaf, OpenDoors, SwingingDoors},
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::steering::Detour,
    context::{AiContext, DT},
};

pub fn avoid_open_doors(
    (context, doors): (AiContext, Res<OpenDoors>),
    mut guards: Agents,
    mut resets: MessageWriter<ResetMechanism>,
) {
    if doors.is_empty() && guards.iter().all(|it| it.steering.detour.is_none()) {
        return;
    }
    for mut me in in_order(&mut guards).filter(|it| !it.kind.is_flyer() && !it.is_traversing()) {
        if let Some(Detour { leaf, corners_after, shuts }) = me.steering.detour {
            me.steering.must_replan |= !doors.contains(&leaf);
            if me.path.len() <= corners_after {
                me.steering.detour = None;
                resets.write_batch(shuts.then_some(ResetMechanism(leaf.door)));
            }
            continue;
        }
        let crossings = doors.iter().filter(|it| !me.steering.doors_passed.contains(it));
        let crossings = crossings.filter_map(|&leaf| Some((leaf, me.crossing(leaf, &context)?)));
        if let Some((leaf, (_, across))) = crossings.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
            me.steering.doors_passed.push(leaf);
            me.avoid(leaf, across, &context);
        }
    }
}

/// It waits outside the arc that a leaf has still to sweep, and steps back if it is inside.
pub fn stand_clear(context: AiContext, doors: Res<SwingingDoors>, mut guards: Agents) {
    let (mesh, step) = (&context.tuning.mesh, context.tuning.movement.steps_back_at.0 * DT);
    for [now, at_rest] in doors.iter() {
        let [from, to] = [now, at_rest].map(|it| it.edge - it.hinge);
        let (turn, reach) = (from.cross(to).y.signum(), from.length() + mesh.radius.0);
        for mut me in guards.iter_mut().filter(|it| !it.kind.is_flyer()) {
            let offset = me.state.pos - now.hinge;
            let (out, distance) = horizontal(offset).normalize_and_length();
            let is_in_arc = from.cross(offset).y * turn > 0.0
                && to.normalize().cross(offset).y * turn < mesh.radius.0
                && offset.y.abs() < mesh.height.0;
            if is_in_arc && distance < reach && from != to {
                let came = horizontal(me.state.before.pos - me.state.pos).dot(out).max(0.0);
                me.shift(out * (reach - distance).min(came + step), &context);
            }
        }
    }
}

impl AgentItem<'_, '_> {
    /// How many corners it has before its next link.
    fn corners_on_foot(&self) -> usize {
        let link = self.steering.links.front();
        let start = link.and_then(|link| self.path.iter().position(|&it| it == link.from));
        start.map_or(self.path.len(), |nth| nth + 1)
    }

    /// Metres along its path to the leaf, if it is about to walk through that, and which way it would.
    fn crossing(&self, leaf: DoorLeaf, context: &AiContext) -> Option<(f32, Vec3)> {
        let (mesh, sought) = (&context.tuning.mesh, context.tuning.movement.avoids_door_from.0);
        let (along, width) = (leaf.edge - leaf.hinge).normalize_and_length();
        let across = along.cross(Vec3::Y);
        let (mut from, mut walked) = (self.state.pos - leaf.hinge, 0.0);
        for to in self.path.iter().take(self.corners_on_foot()).map(|it| it - leaf.hinge) {
            let (before, after) = (from.dot(across), to.dot(across));
            let point = from.lerp(to, before / (before - after));
            if before * after < 0.0
                && (0.0..width + mesh.radius.0 / 2.0).contains(&point.dot(along))
                && point.y.abs() < mesh.height.0
            {
                let distance = walked + from.distance(point);
                return (distance < sought).then_some((distance, across * after.signum()));
            }
            (from, walked) = (to, walked + from.distance(to));
            if walked > sought {
                break;
            }
        }
        None
    }

    /// Changes its path to pass the leaf's free edge. With no room for that, as in a narrow
    /// corridor, it stands clear and shuts the door.
    fn avoid(&mut self, leaf: DoorLeaf, across: Vec3, context: &AiContext) -> Option<()> {
        let (ground, mesh, pos) = (self.ground()?, &context.tuning.mesh, self.state.pos);
        let (along, width) = (leaf.edge - leaf.hinge).normalize_and_length();
        let nearest = |point| ground.within(point, Vec2::new(mesh.radius.0, mesh.height.0));
        let walkable =
            |point: Vec3| nearest(point).filter(|it| horizontal(it - point).length() < mesh.cell.0);
        let beside = |side: f32| walkable(leaf.edge + (along + across * side) * mesh.radius.0);
        let clear = leaf.hinge.midpoint(leaf.edge) - across * (width + 2.0 * mesh.radius.0);
        let (first, last, shuts) = match beside(-1.0).zip(beside(1.0)) {
            // One who has planned afresh half way round does not go back to begin again.
            Some((_, far)) if (pos - leaf.edge).dot(along) > 0.0 => (pos, far, false),
            Some((near, far)) => (near, far, false),
            None => (pos, nearest(clear).unwrap_or(pos), true),
        };
        let on_foot = self.corners_on_foot();
        let round = [ground.path(pos, first)?, ground.path(first, last)?].concat();
        let mut onward = ground.path(last, self.path[on_foot - 1])?;
        // A link is known by the very corner at which it starts.
        onward.pop();
        onward.extend(self.path.iter().skip(on_foot - 1));
        self.steering.detour = Some(Detour { leaf, corners_after: onward.len(), shuts });
        self.path.0 = [round, onward].concat().into();
        Some(())
    }
}
