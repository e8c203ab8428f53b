//! What a hit does to a guard's mind and limbs, and what is left when it falls.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::{Cause, Damage, Health, Reaction},
    guard::{Activity, Alert, Guard},
    id::{Id, PlayerId},
    item::Loot,
    level::LevelRules,
};

use super::{DT, OnDuty, Sentry, blackboard::ClueKind};
use crate::{
    data::{GuardTuning, Kind, Reactions},
    show::{acting::Acting, ragdoll::Ragdoll},
};

#[derive(Component, Default)]
pub struct Wound {
    /// With its age in seconds.
    reaction: Option<(Reaction, f32)>,
    /// The way that a shockwave throws it, whichever way it faces.
    thrown: Option<Vec3>,
    stunned_for: f32,
    /// Radians added to its spread, and for how many seconds more.
    spoiled_aim: (f32, f32),
    has_dropped_gun: bool,
    /// Who was offered its ammunition in the last step. A full pouch leaves it for later.
    offered_to: Option<PlayerId>,
    is_emptied: bool,
}

impl Wound {
    /// A guard who is dead from the first has left its gun under another authority.
    pub fn new(health: &Health) -> Self {
        Self { has_dropped_gun: health.is_down(), ..default() }
    }

    pub fn is_stunned(&self) -> bool {
        self.stunned_for > 0.0
    }

    pub fn aim_spoiled_by(&self) -> f32 {
        if self.spoiled_aim.1 > 0.0 { self.spoiled_aim.0 } else { 0.0 }
    }

    /// Returns how far it is shoved in this tick.
    pub fn tick(&mut self, reactions: &Reactions, heading: f32) -> Option<Vec3> {
        self.stunned_for -= DT;
        self.spoiled_aim.1 -= DT;
        let (reaction, age) = self.reaction.take()?;
        let clip = reactions.of(reaction);
        let gone = |age: f32| QuadraticOutCurve.sample_clamped(age / clip.stuns.0.max(DT));
        self.reaction = (age < clip.stuns.0).then_some((reaction, age + DT));
        let own = Quat::from_rotation_y(heading) * clip.shove.0;
        Some(self.thrown.map_or(own, |way| way * own.length()) * (gone(age + DT) - gone(age)))
    }
}

pub fn feel_wounds(
    mut commands: Commands,
    (tuning, reactions): (Res<GuardTuning>, Res<Reactions>),
    mut damage: MessageReader<Damage>,
    mut verdicts: MessageReader<Verdict>,
    mut guards: Query<(Entity, Sentry, &Health, &mut Guard), With<OnDuty>>,
) {
    for hit in damage.read().filter(|hit| hit.cause != Cause::Fall) {
        if let Some((_, mut me, ..)) = guards.iter_mut().find(|it| *it.1.id == hit.target) {
            // It knows which way the hit came, and can only guess how far.
            let far = if hit.cause == Cause::Round {
                tuning.duty.shot_came_from
            } else {
                tuning.duty.stops_short
            };
            me.blackboard.note(ClueKind::Wound, hit.pos - hit.dir * far.0);
            me.wound.thrown = (hit.cause == Cause::HeavyLanding).then_some(hit.dir);
        }
    }
    for verdict in verdicts.read() {
        if let Verdict::Impaired { target, reaction, .. } = *verdict
            && let Some((_, mut me, ..)) = guards.iter_mut().find(|it| *it.1.id == target)
        {
            let clip = reactions.of(reaction);
            let (spread, seconds) = clip.spoils_aim;
            me.wound.reaction = Some((reaction, 0.0));
            me.wound.stunned_for = me.wound.stunned_for.max(clip.stuns.0);
            if spread.radians() >= me.wound.aim_spoiled_by() {
                me.wound.spoiled_aim = (spread.radians(), seconds.0);
            }
        }
    }
    for (entity, mut me, _, mut drawn) in guards.iter_mut().filter(|it| it.2.is_down()) {
        me.halt();
        *drawn = Guard {
            alert: Alert::Dead,
            activity: Activity::Idle,
            suspicion: 0.0,
            focus: None,
            ..*drawn
        };
        (me.state.now, me.state.before) = (*drawn, *drawn);
        commands.entity(entity).remove::<OnDuty>();
    }
}

pub fn leave_spoils(
    tuning: Res<GuardTuning>,
    rules: Res<LevelRules>,
    mut bodies: Query<(&Id, &Kind, &Ragdoll, &Acting, &mut Wound)>,
    players: Query<(&Id, &Avatar)>,
    mut verdicts: MessageReader<Verdict>,
    mut spoils: MessageWriter<Loot>,
) {
    let supplied = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Supplied { player, .. } => Some(player),
        _ => None,
    });
    let supplied: Vec<_> = supplied.collect();
    for (_, kind, body, acting, mut wound) in bodies.iter_mut().sort::<&Id>() {
        let Some((gun, _)) = kind.gun() else {
            continue;
        };
        if body.is_still()
            && !std::mem::replace(&mut wound.has_dropped_gun, true)
            && acting.gun.pos.y > rules.lost_below
        {
            spoils.write(Loot::Gun(gun.clone(), acting.gun));
        }
        let is_near = |(_, player): &(_, &Avatar)| {
            player.feet.distance(body.middle()) < tuning.spoils_reach.0
        };
        wound.is_emptied |= wound.offered_to.is_some_and(|player| supplied.contains(&player));
        let taker = players.iter().find(is_near).filter(|_| !wound.is_emptied);
        wound.offered_to = taker.map(|(id, _)| id.maker());
        spoils.write_batch(wound.offered_to.map(Loot::Ammunition));
    }
}
