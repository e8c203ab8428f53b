//! Hearing, which needs no sight and which walls muffle.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    damage::{Damage, Projectile},
    guard::{Guard, Noise, NoiseKind},
    id::Id,
};

use super::{
    agent::{AgentItem, Agents},
    components::blackboard::ClueKind,
    context::AiContext,
};

pub fn listen(context: AiContext, mut noises: MessageReader<Noise>, mut guards: Agents) {
    let noises: Vec<_> = noises.read().collect();
    if !noises.is_empty() {
        guards.iter_mut().for_each(|mut me| hear(&mut me, &noises, &context));
    }
}

/// It keeps the latest of the most telling. Once noise can rouse it no further, no ray is cast
/// that could not change that, or a large fight would cost a ray for each pair of guards.
fn hear(me: &mut AgentItem, noises: &[&Noise], context: &AiContext) {
    let (tuning, ears) = (&context.tuning.hearing, me.eyes().pos);
    let mut kept: Option<(ClueKind, Vec3)> = None;
    for noise in noises.iter().rev() {
        let (kind, (faint, loud)) = match noise.kind {
            NoiseKind::Step => (ClueKind::Step, tuning.step),
            NoiseKind::Thing => (ClueKind::Thing, tuning.thing),
            NoiseKind::Commotion => (ClueKind::Commotion, tuning.thing),
            NoiseKind::Shot => (ClueKind::Shot, tuning.thing),
        };
        let is_roused = me.state.suspicion >= tuning.most.0;
        let is_news = kept.is_none_or(|kept| kind > kept.0)
            && me.blackboard.clue.is_none_or(|held| kind >= held.kind);
        if is_roused && !is_news {
            continue;
        }
        let source = noise.pos + Vec3::Y * tuning.raised.0;
        let (distance, open) = (ears.distance(source), noise.range * me.kind.hearing.0);
        let muffled = open * tuning.through_wall.0;
        let needs_ray = distance < open && !(is_roused && distance < muffled);
        let range = if needs_ray && context.is_clear(ears, source) { open } else { muffled };
        if distance < range {
            let roused = me.state.suspicion + loud.0.lerp(faint.0, distance / range);
            me.state.suspicion = me.state.suspicion.max(roused.min(tuning.most.0));
            kept = if is_news { Some((kind, noise.pos)) } else { kept };
        }
    }
    kept.into_iter().for_each(|(kind, pos)| me.blackboard.note(kind, pos));
}

/// A player's round that goes by tells as much as one that hits, however quiet the gun.
pub fn hear_near_misses(
    context: AiContext,
    (mut rounds, mut damage): (MessageReader<Projectile>, MessageReader<Damage>),
    (players, bodies): (Query<&Id, With<Avatar>>, Query<&Id, With<Guard>>),
    mut guards: Agents,
) {
    let hits: Vec<_> =
        damage.read().filter(|hit| bodies.iter().any(|id| *id == hit.target)).collect();
    for round in rounds.read().filter(|round| players.iter().any(|id| *id == round.by)) {
        let hit =
            hits.iter().find(|hit| hit.dir.abs_diff_eq(round.travel.normalize_or_zero(), 1e-4));
        let flight =
            Segment3d::new(round.from, hit.map_or(round.from + round.travel, |hit| hit.pos));
        for mut me in &mut guards {
            let (ears, tuning) = (me.eyes().pos, &context.tuning);
            let nearest = flight.closest_point(ears);
            if nearest.distance(ears) < tuning.hearing.near_miss.0
                && context.is_clear(round.from, nearest)
                && context.is_clear(nearest, ears)
            {
                me.blackboard.note(
                    ClueKind::Wound,
                    nearest.move_towards(round.from, tuning.duty.shot_came_from.0),
                );
            }
        }
    }
}
