//! Sight: a cone and a range, which walls block. Suspicion builds faster up close.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton, Stalled},
    damage::Health,
    guard::Alert,
    id::Id,
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::blackboard::{ClueKind, Sighting},
    context::{AiContext, DT},
};
use crate::animation::ragdoll::Ragdoll;

pub fn look(
    context: AiContext,
    mut guards: Agents,
    players: Query<(&Id, &Avatar, &Skeleton, &Health), Without<Stalled>>,
    bodies: Query<(&Id, &Ragdoll)>,
    mut tick: Local<usize>,
) {
    *tick += 1;
    let period = context.tuning.sight.ticks_between_looks.get();
    let dt = DT * f32::from(period);
    // They take turns, which spreads the rays over the ticks.
    let turn = *tick % usize::from(period);
    for mut me in in_order(&mut guards).skip(turn).step_by(period.into()) {
        let earlier = me.blackboard.sighting.take();
        let standing = players.iter().filter(|(.., health)| !health.is_down());
        let seen = standing.filter_map(|(&player, avatar, body, _)| {
            let (exposed, rate) = watch(&me, &context, avatar, body)?;
            let known = earlier.filter(|earlier| earlier.player == player);
            let velocity = known.map_or(Vec3::ZERO, |known| (body.chest.pos - known.chest) / dt);
            let weight = if known.is_some() { context.tuning.sight.loyalty.0 * rate } else { rate };
            Some((Sighting { player, exposed, chest: body.chest.pos, velocity }, rate, weight))
        });
        let plainest = seen.max_by(|a, b| a.2.total_cmp(&b.2));
        if let Some((sighting, rate, _)) = plainest {
            me.blackboard.sighting = Some(sighting);
            me.state.suspicion = (me.state.suspicion + rate * dt).min(1.0);
            if me.state.suspicion >= context.tuning.suspicion.turns_at.0 {
                me.blackboard.note(ClueKind::Glimpse, sighting.chest);
            }
        }
        notice_bodies(&mut me, &context, &bodies);
    }
}

fn notice_bodies(me: &mut AgentItem, context: &AiContext, bodies: &Query<(&Id, &Ragdoll)>) {
    if me.placement.is_blind {
        return;
    }
    let range = me.kind.sight_range() * context.tuning.sight.body_within.0;
    for (&id, body) in bodies.iter().sort::<&Id>() {
        if !me.blackboard.bodies.contains(&id)
            && body.middle().distance(me.eyes().pos) < range
            && centrality(me, context, body.middle()).is_some()
        {
            me.blackboard.bodies.insert(id);
            me.blackboard.note(ClueKind::Body, body.middle());
        }
    }
}

/// The part of a player that is best in view, and the suspicion that they raise in a second.
fn watch(
    me: &AgentItem,
    context: &AiContext,
    avatar: &Avatar,
    body: &Skeleton,
) -> Option<(Vec3, f32)> {
    let tuning = &context.tuning.sight;
    let distance = me.eyes().pos.distance(body.chest.pos);
    if me.placement.is_blind || distance > me.kind.sight_range() {
        return None;
    }
    let rate = me.kind.sight.time_to_know.at(distance).max(DT).recip()
        * context.difficulty_scale().notice.0;
    if me.state.pos.distance(avatar.feet) < tuning.touch.0
        && context.is_clear(me.eyes().pos, body.chest.pos)
    {
        return Some((body.chest.pos, rate));
    }
    let parts = [body.chest.pos, avatar.head.pos, body.pelvis.pos];
    let seen = parts.map(|part| centrality(me, context, part));
    let exposed = parts[seen.iter().position(Option::is_some)?];
    let plainness: f32 = seen.iter().flatten().map(|&it| tuning.at_edge.0.lerp(1.0, it)).sum();
    let stance = if avatar.moves.is_sneaking { tuning.sneaking.0 } else { 1.0 };
    let keenness = if me.state.alert >= Alert::Searching { tuning.searching.0 } else { 1.0 };
    Some((exposed, rate * plainness / parts.len() as f32 * stance * keenness))
}

/// For a point that it can see: 1 straight ahead, to 0 at the edge of the cone.
fn centrality(me: &AgentItem, context: &AiContext, point: Vec3) -> Option<f32> {
    let eyes = me.eyes();
    let cone = match me.state.alert {
        Alert::Fighting => {
            context.tuning.sight.fighting_cone.radians().max(me.kind.sight.cone.radians())
        }
        _ => me.kind.sight.cone.radians(),
    };
    let off_centre = eyes.forward().angle_between(point - eyes.pos) / (cone / 2.0);
    (off_centre < 1.0 && context.is_clear(eyes.pos, point)).then_some(1.0 - off_centre * off_centre)
}
