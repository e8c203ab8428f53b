//! Hearing, which needs no sight. A noise comes straight, or by the shortest way through the air.

use bevy::prelude::*;
use parapet_core::{
    authority::{Verdict, has_retry},
    avatar::Avatar,
    damage::{Damage, Projectile},
    guard::{Alert, Guard, Noise, NoiseKind},
    id::Id,
    physics::{Air, AirGoal},
    time::Clock,
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::blackboard::ClueKind,
    context::AiContext,
    propagation::Propagation,
};
use crate::data::HearingTuning;

pub fn listen(
    (context, air, clock): (AiContext, Air, Res<Clock>),
    (mut noises, mut verdicts): (MessageReader<Noise>, MessageReader<Verdict>),
    mut guards: Agents,
    mut propagation: Local<Propagation>,
) {
    let tuning = &context.tuning.hearing;
    if has_retry(verdicts.read()) {
        propagation.clear();
    }
    propagation.advance(&air, &clock, tuning, |id, noise, spent| {
        if let Some(mut me) = guards.iter_mut().find(|it| *it.id == id) {
            me.rouse(noise.kind, spent, tuning);
            me.blackboard.note(clue_kind(noise.kind), noise.pos);
        }
    });
    let mut noises: Vec<_> = noises.read().map(|&noise| (noise, Vec::new())).collect();
    if !noises.is_empty() {
        in_order(&mut guards).for_each(|mut me| hear(&mut me, &mut noises, &context));
    }
    for (noise, listeners) in noises.into_iter().filter(|it| !it.1.is_empty()) {
        propagation.add(noise, &listeners, &context.solids, clock.level_time, tuning);
    }
}

/// Hears what comes along the straight line, and joins the listeners of what may yet come round.
///
/// It keeps the latest of the most telling. Once noise can rouse it no further, no ray is cast
/// that could not change that, or a large fight would cost a ray for each pair of guards.
fn hear(me: &mut AgentItem, noises: &mut [(Noise, Vec<(Id, AirGoal)>)], context: &AiContext) {
    let (tuning, ears) = (&context.tuning.hearing, me.eyes().pos);
    let mut kept: Option<(ClueKind, Vec3)> = None;
    for (noise, listeners) in noises.iter_mut().rev() {
        let kind = clue_kind(noise.kind);
        let is_roused = me.state.suspicion >= tuning.most.0;
        let is_news = kept.is_none_or(|kept| kind > kept.0)
            && me.blackboard.clue.is_none_or(|held| kind >= held.kind);
        let source = noise.pos + Vec3::Y * tuning.raised.0;
        let (distance, open) = (ears.distance(source), noise.range * me.kind.hearing.0);
        if (is_roused && !is_news) || distance >= open {
            continue;
        }
        let muffled = open * tuning.through_wall.0;
        let range = if is_roused && distance < muffled {
            muffled
        } else {
            open * tuning.acoustics().direct_share(&context.solids, source, ears)
        };
        if distance < range {
            me.rouse(noise.kind, distance / range, tuning);
            kept = if is_news { Some((kind, noise.pos)) } else { kept };
        } else if kind != ClueKind::Commotion || me.state.alert != Alert::Fighting {
            // Another guard's gun is not worth a search to one who is in the fight already.
            listeners.push((*me.id, AirGoal { pos: ears, range: open }));
        }
    }
    kept.into_iter().for_each(|(kind, pos)| me.blackboard.note(kind, pos));
}

fn clue_kind(noise: NoiseKind) -> ClueKind {
    match noise {
        NoiseKind::Step => ClueKind::Step,
        NoiseKind::Thing => ClueKind::Thing,
        NoiseKind::Commotion => ClueKind::Commotion,
        NoiseKind::Shot => ClueKind::Shot,
    }
}

impl AgentItem<'_, '_> {
    /// `spent` is the share of its range that the noise took to get here.
    fn rouse(&mut self, noise: NoiseKind, spent: f32, tuning: &HearingTuning) {
        let (faint, loud) = if noise == NoiseKind::Step { tuning.step } else { tuning.thing };
        let roused = self.state.suspicion + loud.0.lerp(faint.0, spent);
        self.state.suspicion = self.state.suspicion.max(roused.min(tuning.most.0));
    }
}

/// A player's round that goes by tells as much as one that hits, however quiet the gun. A dart does not.
pub fn hear_near_misses(
    context: AiContext,
    (mut rounds, mut damage): (MessageReader<Projectile>, MessageReader<Damage>),
    (players, bodies): (Query<&Id, With<Avatar>>, Query<&Id, With<Guard>>),
    mut guards: Agents,
) {
    let hits: Vec<_> =
        damage.read().filter(|hit| bodies.iter().any(|id| *id == hit.target)).collect();
    for round in
        rounds.read().filter(|it| it.sedates_in.is_none() && players.iter().any(|id| *id == it.by))
    {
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
                let far = context.tactics.judge_range(nearest.distance(round.from), tuning);
                me.blackboard.note(ClueKind::Wound, nearest.move_towards(round.from, far));
            }
        }
    }
}
