//! A fight: a burst from where it stands, a run for cover, and then hiding and peeking by turns.

use bevy::prelude::*;
use parapet_core::guard::Activity;
use rand::RngExt;

use super::{
    DT, Scene, Sentries, SentryItem,
    cover::{self, Cover},
    duty::Task,
    gaze::Attention,
    in_order,
    travel::Pace,
};

#[derive(Clone, Copy, Default)]
pub struct Tactic {
    phase: Phase,
    cover: Option<Cover>,
    /// Seconds in this phase.
    age: f32,
    /// Seconds for which it has looked for its enemy and not seen them.
    lost_for: f32,
    /// The way that a drone is going round its enemy.
    is_clockwise: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Shoot,
    Move,
    /// For this many seconds.
    Hide(f32),
}

impl Tactic {
    pub fn may_shoot(self) -> bool {
        self.phase == Phase::Shoot
    }
}

pub fn fight(mut scene: Scene, mut guards: Sentries) {
    let claims = guards.iter().filter_map(|other| match other.duty.task {
        Task::Fight(tactic) => Some((*other.id, tactic.cover?.hide)),
        _ => None,
    });
    let mut claims: Vec<_> = claims.collect();
    for mut me in in_order(&mut guards) {
        let Task::Fight(mut tactic) = me.duty.task else {
            continue;
        };
        let seen = me.blackboard.sighting.map(|seen| seen.exposed);
        let threat = seen.or(me.state.focus).unwrap_or(me.state.pos);
        me.state.focus = Some(threat);
        me.legs.attention = Attention::On(threat);
        let is_looking = tactic.phase == Phase::Shoot;
        tactic.lost_for =
            if seen.is_some() { 0.0 } else { tactic.lost_for + DT * f32::from(is_looking) };
        if tactic.lost_for > scene.tuning.fight.loses_after.0 {
            me.begin_search(threat, &scene);
            continue;
        }
        tactic.age += DT;
        let own = me.id;
        let others = claims.iter().filter(|(id, _)| id != own).map(|(_, place)| *place);
        if let Some(phase) = me.next_phase(&mut tactic, threat, others, &mut scene) {
            (tactic.phase, tactic.age) = (phase, 0.0);
            claims.extend(tactic.cover.map(|cover| (*me.id, cover.hide)));
        }
        let is_hiding = matches!(tactic.phase, Phase::Hide(_));
        me.state.is_ducking =
            is_hiding && (tactic.cover.is_some() || me.state.activity == Activity::Reloading);
        me.duty.task = Task::Fight(tactic);
    }
}

impl SentryItem<'_, '_> {
    fn next_phase(
        &mut self,
        tactic: &mut Tactic,
        threat: Vec3,
        taken: impl Iterator<Item = Vec3>,
        scene: &mut Scene,
    ) -> Option<Phase> {
        let tuning = &scene.tuning.fight;
        match tactic.phase {
            Phase::Shoot => {
                let is_idle = tactic.age > tuning.peeks_for.0 && !self.weapon.is_busy();
                if !self.weapon.take_finished_burst() && !is_idle {
                    return None;
                }
                self.take_cover(tactic, threat, &taken.collect::<Vec<_>>(), scene);
                Some(Phase::Move)
            }
            // In the open it does not wait to finish closing in before it shoots again.
            Phase::Move if tactic.cover.is_none() && tactic.age > tuning.peeks_for.0 => {
                self.halt();
                Some(Phase::Hide(0.0))
            }
            Phase::Move if self.has_arrived() => {
                let (least, most) = tuning.hides_for;
                let seconds = least.0.lerp(most.0, scene.rng.random());
                Some(Phase::Hide(if tactic.cover.is_some() { seconds } else { 0.0 }))
            }
            Phase::Hide(seconds) => {
                // Cover that the enemy can see into is none.
                let is_flanked = self.state.is_ducking
                    && self.blackboard.sighting.is_some()
                    && tactic.age > seconds / 2.0;
                if self.weapon.is_empty() || (tactic.age < seconds && !is_flanked) {
                    return None;
                }
                if let Some(cover) = tactic.cover.filter(|_| !is_flanked) {
                    self.go_to(cover.peek, Pace::Run, scene);
                }
                Some(Phase::Shoot)
            }
            Phase::Move => None,
        }
    }

    fn take_cover(&mut self, tactic: &mut Tactic, threat: Vec3, taken: &[Vec3], scene: &Scene) {
        let is_too_far = self.state.pos.distance(threat) > self.kind.weapon.closes_to.0;
        tactic.cover = cover::find(self, threat, taken, scene);
        if let Some(cover) = tactic.cover {
            self.go_to(cover.hide, Pace::Run, scene);
        } else if let Some(station) = self.next_station(threat, &mut tactic.is_clockwise, scene) {
            self.go_to(station, Pace::Run, scene);
        } else if is_too_far {
            self.approach(threat, Pace::Run, scene);
        } else {
            self.halt();
        }
    }
}
