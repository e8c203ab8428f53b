//! What a hit does to a guard's AI, and the loot that it leaves when it falls.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::{Cause, Damage, Health, Reaction},
    guard::{Activity, Alert, Guard},
    id::Id,
    item::Loot,
    level::LevelRules,
};

use super::{
    agent::{Agent, Agents},
    components::{
        blackboard::ClueKind,
        state::{AiActive, Held},
        wound::Wound,
    },
    context::DT,
};
use crate::{
    animation::{GuardAnimator, ragdoll::Ragdoll},
    data::{GuardKind, GuardTuning, Reactions, TacticsTuning},
};

pub fn react_to_hits(
    mut commands: Commands,
    (tuning, tactics, reactions): (Res<GuardTuning>, Res<TacticsTuning>, Res<Reactions>),
    (mut damage, players): (MessageReader<Damage>, Query<&Avatar>),
    mut verdicts: MessageReader<Verdict>,
    mut guards: Query<(Entity, Agent, &Health, &mut Guard), With<AiActive>>,
) {
    for hit in damage.read().filter(|hit| !matches!(hit.cause, Cause::Fall | Cause::Dart)) {
        if let Some((_, mut me, ..)) = guards.iter_mut().find(|it| *it.1.id == hit.target) {
            // It knows which way the hit came, and can only guess how far.
            let ways = players.iter().map(|it| hit.pos - it.head.pos);
            let shot =
                ways.min_by(|a, b| a.angle_between(hit.dir).total_cmp(&b.angle_between(hit.dir)));
            let far = match shot.filter(|_| hit.cause == Cause::Round) {
                Some(way) => tactics.judge_range(way.length(), &tuning),
                None => tuning.duty.stops_short.0,
            };
            me.blackboard.note(ClueKind::Wound, hit.pos - hit.dir * far);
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
            if let Some(shield) = &me.kind.shield
                && matches!(reaction, Reaction::Stumble | Reaction::Stagger)
            {
                (me.wound.stunned_for, me.wound.kneels_for) =
                    (shield.tripped_for.0, shield.tripped_for.0);
            }
            if spread.radians() >= me.wound.aim_spoiled_by() {
                me.wound.spoiled_aim = (spread.radians(), seconds.0);
            }
        }
    }
    for (entity, mut me, health, mut drawn) in guards.iter_mut().filter(|it| it.2.is_down()) {
        me.halt();
        *drawn = Guard {
            alert: if health.is_unconscious { Alert::Unconscious } else { Alert::Dead },
            activity: Activity::Idle,
            suspicion: 0.0,
            focus: None,
            ..*drawn
        };
        (me.state.now, me.state.before) = (*drawn, *drawn);
        commands.entity(entity).remove::<(AiActive, Held)>();
    }
}

/// Whatever its task would have it do.
pub fn keep_kneeling(mut guards: Agents) {
    for mut me in &mut guards {
        if me.wound.kneels_for > 0.0 {
            me.state.is_ducking = me.wound.kneels_for > DT;
        }
    }
}

pub fn drop_loot(
    tuning: Res<GuardTuning>,
    rules: Res<LevelRules>,
    mut bodies: Query<(&Id, &GuardKind, &Ragdoll, &GuardAnimator, &Guard, &mut Wound)>,
    players: Query<(&Id, &Avatar)>,
    mut verdicts: MessageReader<Verdict>,
    mut loot: MessageWriter<Loot>,
) {
    let supplied = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Supplied { player, .. } => Some(player),
        _ => None,
    });
    let supplied: Vec<_> = supplied.collect();
    for (_, kind, body, animator, guard, mut wound) in bodies.iter_mut().sort::<&Id>() {
        let Some((gun, _)) = kind.gun() else {
            continue;
        };
        if body.is_still()
            && !std::mem::replace(&mut wound.has_dropped_gun, true)
            && !guard.is_disarmed
            && animator.gun.pos.y > rules.lost_below
        {
            loot.write(Loot::Gun(gun.clone(), animator.gun));
        }
        let is_near = |(_, player): &(_, &Avatar)| {
            player.feet.distance(body.middle()) < tuning.spoils_reach.0
        };
        wound.is_emptied |= wound.offered_to.is_some_and(|player| supplied.contains(&player));
        let taker = players.iter().find(is_near).filter(|_| !wound.is_emptied);
        wound.offered_to = taker.map(|(id, _)| id.maker());
        loot.write_batch(wound.offered_to.map(Loot::Ammunition));
    }
}
