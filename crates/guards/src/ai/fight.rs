//! A fight: a burst from where it stands, a run for cover, and then hiding and peeking by turns.

use bevy::prelude::*;
use parapet_core::guard::Activity;
use rand::RngExt;

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        behaviour::{CombatPhase, CombatState, Task},
        steering::{Attention, MoveSpeed},
    },
    context::{AiContext, DT},
    cover,
};

pub fn fight(mut context: AiContext, mut guards: Agents) {
    let claims = guards.iter().filter_map(|other| match other.behaviour.task {
        Task::Fight(combat) => Some((*other.id, combat.cover?.hide)),
        _ => None,
    });
    let mut claims: Vec<_> = claims.collect();
    for mut me in in_order(&mut guards) {
        let Task::Fight(mut combat) = me.behaviour.task else {
            continue;
        };
        let seen = me.blackboard.sighting.map(|seen| seen.exposed);
        let threat = seen.or(me.state.focus).unwrap_or(me.state.pos);
        me.state.focus = Some(threat);
        me.steering.attention = Attention::On(threat);
        let is_looking = combat.phase == CombatPhase::Shoot;
        combat.lost_for =
            if seen.is_some() { 0.0 } else { combat.lost_for + DT * f32::from(is_looking) };
        if combat.lost_for > context.tuning.fight.loses_after.0 {
            me.begin_search(threat, &context);
            continue;
        }
        combat.age += DT;
        let own = me.id;
        let others = claims.iter().filter(|(id, _)| id != own).map(|(_, place)| *place);
        if let Some(phase) = me.next_phase(&mut combat, threat, others, &mut context) {
            (combat.phase, combat.age) = (phase, 0.0);
            claims.extend(combat.cover.map(|cover| (*me.id, cover.hide)));
        }
        let is_hiding = matches!(combat.phase, CombatPhase::Hide(_));
        me.state.is_ducking =
            is_hiding && (combat.cover.is_some() || me.state.activity == Activity::Reloading);
        me.behaviour.task = Task::Fight(combat);
    }
}

impl AgentItem<'_, '_> {
    fn next_phase(
        &mut self,
        combat: &mut CombatState,
        threat: Vec3,
        taken: impl Iterator<Item = Vec3>,
        context: &mut AiContext,
    ) -> Option<CombatPhase> {
        let tuning = &context.tuning.fight;
        match combat.phase {
            CombatPhase::Shoot => {
                let is_idle = combat.age > tuning.peeks_for.0 && !self.weapon.is_busy();
                if !self.weapon.take_finished_burst() && !is_idle {
                    return None;
                }
                self.take_cover(combat, threat, &taken.collect::<Vec<_>>(), context);
                Some(CombatPhase::Move)
            }
            // In the open it does not wait to finish closing in before it shoots again.
            CombatPhase::Move if combat.cover.is_none() && combat.age > tuning.peeks_for.0 => {
                self.halt();
                Some(CombatPhase::Hide(0.0))
            }
            CombatPhase::Move if self.has_arrived() => {
                let (least, most) = tuning.hides_for;
                let seconds = least.0.lerp(most.0, context.rng.random());
                Some(CombatPhase::Hide(if combat.cover.is_some() { seconds } else { 0.0 }))
            }
            CombatPhase::Hide(seconds) => {
                // Cover that the enemy can see into is none.
                let is_flanked = self.state.is_ducking
                    && self.blackboard.sighting.is_some()
                    && combat.age > seconds / 2.0;
                if self.weapon.is_empty() || (combat.age < seconds && !is_flanked) {
                    return None;
                }
                if let Some(cover) = combat.cover.filter(|_| !is_flanked) {
                    self.go_to(cover.peek, MoveSpeed::Run, context);
                }
                Some(CombatPhase::Shoot)
            }
            CombatPhase::Move => None,
        }
    }

    fn take_cover(
        &mut self,
        combat: &mut CombatState,
        threat: Vec3,
        taken: &[Vec3],
        context: &AiContext,
    ) {
        let is_too_far = self.state.pos.distance(threat) > self.kind.weapon.closes_to.0;
        combat.cover = cover::find(self, threat, taken, context);
        if let Some(cover) = combat.cover {
            self.go_to(cover.hide, MoveSpeed::Run, context);
        } else if let Some(station) = self.next_station(threat, &mut combat.is_clockwise, context) {
            self.go_to(station, MoveSpeed::Run, context);
        } else if is_too_far {
            self.approach(threat, MoveSpeed::Run, context);
        } else {
            self.halt();
        }
    }
}
