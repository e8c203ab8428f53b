//! A fight: a burst from where it stands, a run for cover, and then hiding and peeking by turns.
//! Of several, one goes round the side while the rest keep firing.

use bevy::prelude::*;
use parapet_core::{guard::Activity, id::Id, math::horizontal};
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

/// What the others in a fight can tell of a guard.
#[derive(Clone, Copy)]
struct Fighter {
    id: Id,
    pos: Vec3,
    threat: Vec3,
    combat: CombatState,
}

pub fn fight(mut context: AiContext, mut guards: Agents) {
    let fighters = in_order(&mut guards).filter_map(|it| match it.behaviour.task {
        Task::Fight(combat) if it.is_armed() => {
            Some(Fighter { id: *it.id, pos: it.state.pos, threat: it.state.focus?, combat })
        }
        _ => None,
    });
    let mut fighters: Vec<_> = fighters.collect();
    for mut me in in_order(&mut guards) {
        let Task::Fight(mut combat) = me.behaviour.task else {
            continue;
        };
        let seen = me.blackboard.sighting.map(|seen| seen.exposed);
        let threat = seen.or(me.state.focus).unwrap_or(me.state.pos);
        me.state.focus = Some(threat);
        me.steering.attention = Attention::On(threat);
        let (own, near) = (*me.id, context.tactics.flank.same_enemy_within.0);
        let allies = fighters.iter().filter(|it| it.id != own && it.threat.distance(threat) < near);
        combat.is_covering =
            me.kind.roams() && allies.clone().any(|it| it.combat.phase == CombatPhase::Flank);
        let is_looking = combat.phase == CombatPhase::Shoot && !combat.is_covering;
        combat.lost_for =
            if seen.is_some() { 0.0 } else { combat.lost_for + DT * f32::from(is_looking) };
        if combat.lost_for > context.tuning.fight.loses_after.0 {
            me.begin_search(threat, &context);
            continue;
        }
        (combat.age, combat.flanks_in) = (combat.age + DT, combat.flanks_in - DT);
        if !me.kind.is_mounted()
            && let Some(phase) = me.next_phase(&mut combat, threat, allies, &mut context)
        {
            (combat.phase, combat.age) = (phase, 0.0);
            fighters.iter_mut().filter(|it| it.id == own).for_each(|it| it.combat = combat);
        }
        let is_hiding = matches!(combat.phase, CombatPhase::Hide(_));
        me.state.is_ducking =
            is_hiding && (combat.cover.is_some() || me.state.activity == Activity::Reloading);
        me.behaviour.task = Task::Fight(combat);
    }
}

impl AgentItem<'_, '_> {
    pub(super) fn is_armed(&self) -> bool {
        !self.state.is_disarmed && !self.kind.is_mounted()
    }

    fn next_phase<'a>(
        &mut self,
        combat: &mut CombatState,
        threat: Vec3,
        allies: impl Iterator<Item = &'a Fighter>,
        context: &mut AiContext,
    ) -> Option<CombatPhase> {
        let tuning = &context.tuning.fight;
        match combat.phase {
            CombatPhase::Shoot => {
                let is_idle = combat.age > tuning.peeks_for.0 && !self.weapon.is_busy();
                let has_fired = self.weapon.take_finished_burst();
                if !has_fired && !is_idle {
                    return None;
                }
                if has_fired && combat.is_covering && !self.weapon.is_empty() {
                    return Some(CombatPhase::Shoot);
                }
                let allies: Vec<_> = allies.copied().collect();
                if self.flank(combat, threat, &allies, context) {
                    return Some(CombatPhase::Flank);
                }
                self.reposition(combat, threat, &allies, context);
                Some(CombatPhase::Move)
            }
            CombatPhase::Flank => {
                let is_over =
                    self.has_arrived() || combat.age > context.tactics.flank.gives_up_after.0;
                is_over.then(|| {
                    self.halt();
                    CombatPhase::Shoot
                })
            }
            // In the open it does not wait to finish closing in before it shoots again.
            CombatPhase::Move
                if combat.cover.is_none()
                    && combat.age > tuning.peeks_for.0
                    && (self.kind.is_flyer() || self.has_shot(self.state.pos, threat, context)) =>
            {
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
                let must_rise = is_flanked || combat.is_covering;
                if self.weapon.is_empty() || (combat.age < seconds && !must_rise) {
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

    /// Sets off round the enemy, if another can cover it and nobody has gone already.
    fn flank(
        &mut self,
        combat: &mut CombatState,
        threat: Vec3,
        allies: &[Fighter],
        context: &AiContext,
    ) -> bool {
        let tuning = &context.tactics.flank;
        let is_nimble = self.kind.roams() && self.kind.shield.is_none() && self.is_armed();
        if !is_nimble || allies.is_empty() || combat.is_covering || combat.flanks_in > 0.0 {
            return false;
        }
        combat.flanks_in = tuning.every.0;
        let is_aside = |place: Vec3| {
            let angle =
                |pos: Vec3| horizontal(place - threat).angle_between(horizontal(pos - threat));
            let others = allies.iter().map(|it| it.pos).chain([self.state.pos]);
            others.map(angle).all(|angle| angle > tuning.least_angle.radians())
        };
        let Some(place) = self.firing_place(threat, is_aside, context) else {
            return false;
        };
        combat.cover = None;
        self.go_to(place, MoveSpeed::Run, context);
        true
    }

    fn reposition(
        &mut self,
        combat: &mut CombatState,
        threat: Vec3,
        allies: &[Fighter],
        context: &AiContext,
    ) {
        let (pos, weapon) = (self.state.pos, &self.kind.weapon);
        let taken: Vec<_> = allies.iter().filter_map(|it| Some(it.combat.cover?.hide)).collect();
        let is_blocked = self.kind.roams() && !self.has_shot(pos, threat, context);
        // A drone with no station in reach, as outside a door, goes in to find one.
        let closes_to = if self.kind.is_flyer() {
            context.tuning.flight.nearest_station
        } else {
            weapon.closes_to
        };
        combat.cover = cover::find(self, threat, &taken, weapon.range.0, context);
        if let Some(cover) = combat.cover {
            self.go_to(cover.hide, MoveSpeed::Run, context);
        } else if let Some(station) = self.next_station(threat, &mut combat.is_clockwise, context) {
            self.go_to(station, MoveSpeed::Run, context);
        } else if let Some(place) =
            is_blocked.then(|| self.firing_place(threat, |_| true, context)).flatten()
        {
            self.go_to(place, MoveSpeed::Run, context);
        } else if is_blocked || pos.distance(threat) > closes_to.0 {
            self.approach(threat, MoveSpeed::Run, context);
        } else {
            self.halt();
        }
    }
}
