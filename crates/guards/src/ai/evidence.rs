//! A guard notices what an intruder leaves behind: bodies, traces, and a partner who does not answer.

use bevy::prelude::*;
use parapet_core::{
    damage::Health,
    evidence::{Reason, Trace, Traces},
    guard::{Guard, GuardPlacement},
    id::Id,
    light::{Lighting, Torch},
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        blackboard::{Blackboard, Chore, ChoreKind, ClueKind},
        state::AiActive,
    },
    context::AiContext,
};
use crate::{animation::Ragdoll, data::GuardKind};

type Bodies<'w, 's> = Query<
    'w,
    's,
    (&'static Id, &'static Ragdoll, &'static Health, &'static Blackboard),
    Without<AiActive>,
>;

/// What a guard remembers a trace by. A whole circuit of lamps is one.
pub fn key((&id, trace): (&Id, &Trace)) -> Id {
    trace.remedy.map_or(id, |it| it.0)
}

pub fn notice(
    (context, traces): (AiContext, Res<Traces>),
    (lighting, torches): (Lighting, Query<&Torch>),
    (mut guards, bodies): (Agents, Bodies),
) {
    let light_at = |point| lighting.exposure(point, torches).light;
    for mut me in context.those_looking(in_order(&mut guards)).filter(|me| !me.is_blind()) {
        me.notice_bodies(&bodies, light_at, &context);
        if me.kind.roams() {
            me.notice_traces(&traces, light_at, &context);
        }
    }
}

impl AgentItem<'_, '_> {
    fn notice_bodies(
        &mut self,
        bodies: &Bodies,
        light_at: impl Fn(Vec3) -> f32,
        context: &AiContext,
    ) {
        let (eyes, tuning) = (self.eyes().pos, &context.awareness);
        // One who has been woken is news again if it falls again.
        self.blackboard.bodies.retain(|known| bodies.iter().any(|it| it.0 == known));
        if bodies.is_empty() {
            return;
        }
        for (&id, body, health, victim) in bodies.iter().sort::<&Id>() {
            let (at, is_falling) = (body.middle(), body.age() < tuning.evidence.falls_for.0);
            let (share, by_light) = match is_falling {
                true => (1.0, &tuning.range_by_light),
                false => (context.tuning.sight.body_within.0, &tuning.evidence.range_by_light),
            };
            let (distance, range) = (at.distance(eyes), self.kind.sight_range() * share);
            let above = at + Vec3::Y * context.tuning.hearing.raised.0;
            if self.blackboard.bodies.contains(&id)
                || distance > range
                || self.centrality(at, context).is_none()
                || !context.is_clear(eyes, at)
                || distance > range * by_light.at(light_at(above))
            {
                continue;
            }
            self.blackboard.bodies.insert(id);
            // The last thing that the victim knew is which way the blow came from.
            match victim.clue.filter(|it| is_falling && it.kind.is_attack()) {
                Some(blow) => self.blackboard.note(ClueKind::Death, blow.pos),
                None => self.blackboard.note(ClueKind::Body, at),
            }
            if health.is_unconscious && health.current > 0.0 && self.kind.roams() {
                self.blackboard.chores.push(Chore { kind: ChoreKind::Wake, of: id, at });
            }
        }
    }

    fn notice_traces(
        &mut self,
        traces: &Traces,
        light_at: impl Fn(Vec3) -> f32,
        context: &AiContext,
    ) {
        let (eyes, tuning) = (self.eyes().pos, &context.awareness.evidence);
        self.blackboard.traces.retain(|known| {
            traces.contains_key(known) || traces.iter().any(|it| key(it) == *known)
        });
        for entry @ (_, &Trace { reason, pos, remedy }) in traces.iter() {
            let share = pos.distance(eyes) / tuning.traces_within.0;
            if share > 1.0 || self.blackboard.traces.contains(&key(entry)) {
                continue;
            }
            let is_lamp = matches!(reason, Reason::DarkLamp | Reason::BrokenLamp);
            let near_side = pos.move_towards(eyes, tuning.sunk.0);
            let is_faced = self.centrality(pos.with_y(eyes.y), context).is_some()
                || is_lamp && share < tuning.misses_lamp_within.0;
            if !(is_faced
                && context.is_clear(eyes, near_side)
                && (is_lamp || share < tuning.range_by_light.at(light_at(near_side))))
            {
                continue;
            }
            let blackboard = &mut *self.blackboard;
            let is_other_leaf = |it: (&Id, &Trace)| {
                [it.1.reason, reason] == [Reason::OpenDoor; 2]
                    && it.1.pos.distance(pos) < tuning.one_doorway_within.0
                    && blackboard.traces.contains(&key(it))
            };
            let is_another = !traces.iter().any(is_other_leaf);
            blackboard.traces.insert(key(entry));
            blackboard.oddities = blackboard.oddities.saturating_add(is_another.into());
            blackboard.is_wary |=
                remedy.is_none() || blackboard.oddities >= tuning.oddities_to_be_wary;
            blackboard.chores.extend(remedy.map(|(of, at)| Chore {
                kind: ChoreKind::Reset,
                of,
                at,
            }));
            let kind =
                if is_lamp || remedy.is_some() { ClueKind::Oddity } else { ClueKind::Damage };
            let floor = context.solids.ray(near_side, Vec3::NEG_Y * tuning.traces_within.0);
            let below = near_side - Vec3::Y * floor.map_or(0.0, |it| it.distance);
            blackboard.note_as(kind, if is_lamp { below } else { pos }, Some(reason));
        }
    }
}

pub fn check_in(
    context: AiContext,
    mut guards: Agents,
    everyone: Query<(&Id, &GuardPlacement, &GuardKind, &Guard)>,
) {
    let tuning = &context.awareness.evidence;
    for mut me in &mut guards {
        if !context.is_turn_of(*me.id, tuning.checks_in_every.0)
            || !me.kind.roams()
            || !me.state.alert.is_on_patrol()
        {
            continue;
        }
        let apart = |other: &GuardPlacement| other.post.pos.distance(me.placement.post.pos);
        let near = everyone.iter().sort::<&Id>().filter(|&(id, other, kind, _)| {
            id != me.id && !kind.is_flyer() && apart(other) < tuning.partner_within.0
        });
        let Some((id, partner, _, state)) = near.min_by(|a, b| apart(a.1).total_cmp(&apart(b.1)))
        else {
            continue;
        };
        let is_missing = !state.alert.is_active() && !me.blackboard.bodies.contains(id);
        if !std::mem::replace(&mut me.blackboard.has_missed_partner, is_missing) && is_missing {
            me.blackboard.note(ClueKind::NoAnswer, partner.post.pos);
        }
    }
}
