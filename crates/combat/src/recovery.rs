//! The ways back up: time, a partner's hand, and the last checkpoint.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::{Avatar, Skeleton, Stalled},
    damage::{Health, Victim},
    id::Id,
    level::LevelRules,
    math::Side,
    time::Clock,
};

use crate::tuning::CombatTuning;

pub fn raise_fallen_targets(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    living: Query<(&Id, &Health)>,
    mut verdicts: MessageWriter<Verdict>,
    mut down_for: Local<BTreeMap<Id, f32>>,
) {
    let earlier = std::mem::take(&mut *down_for);
    for (&id, health) in living.iter().filter(|(_, it)| it.victim == Victim::Target && it.is_down())
    {
        let seconds = earlier.get(&id).map_or(0.0, |seconds| seconds + clock.dt);
        if seconds < tuning.target.stays_down.0 {
            down_for.insert(id, seconds);
        } else {
            verdicts.write(Verdict::Health { of: id, health: health.full });
        }
    }
}

/// In steps, so that it costs the network little.
pub fn heal_players(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    players: Query<(&Id, &Health), With<Avatar>>,
    mut verdicts: MessageWriter<Verdict>,
    // Each one's health, and the seconds until it next rises.
    mut hurt: Local<BTreeMap<Id, (f32, f32)>>,
) {
    let (healing, earlier) = (&tuning.player.healing, std::mem::take(&mut *hurt));
    for (&id, health) in players.iter().filter(|(_, it)| !it.is_down() && it.current < it.full) {
        let unharmed = earlier.get(&id).filter(|(then, _)| *then <= health.current);
        let mut wait = unharmed.map_or(healing.delay.0, |(_, wait)| wait - clock.dt);
        if wait <= 0.0 {
            wait += healing.interval.0;
            let health = (health.current + healing.amount.0).min(health.full);
            verdicts.write(Verdict::Health { of: id, health });
        }
        hurt.insert(id, (health.current, wait));
    }
}

pub fn revive_by_hand(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    players: Query<(&Id, &Health, &Avatar, &Skeleton)>,
    mut verdicts: MessageWriter<Verdict>,
    mut held_for: Local<BTreeMap<Id, f32>>,
) {
    let (revival, earlier) = (&tuning.player.revival, std::mem::take(&mut *held_for));
    for (&of, health, _, body) in players.iter().filter(|(_, health, ..)| health.is_down()) {
        let is_touching = |helper: &Avatar| {
            let hands = Side::BOTH.map(|side| helper.hands[side].pose.pos);
            let spine = [body.head.pos, body.chest.pos, body.pelvis.pos];
            hands.iter().any(|hand| spine.iter().any(|bone| bone.distance(*hand) < revival.reach.0))
        };
        let is_helped =
            players.iter().any(|(_, it, helper, _)| !it.is_down() && is_touching(helper));
        let before = earlier.get(&of).copied().unwrap_or(0.0);
        // A hand that slips loses ground no faster than it gained it.
        let seconds = (before + if is_helped { clock.dt } else { -clock.dt }).max(0.0);
        let beat = |seconds: f32| (seconds / revival.beat.0.max(f32::EPSILON)).ceil();
        if seconds >= revival.time.0 && is_helped {
            verdicts.write(Verdict::Health { of, health: health.full * revival.health.0 });
            continue;
        } else if beat(seconds) != beat(before) {
            let progress = seconds / revival.time.0.max(f32::EPSILON);
            verdicts.write(Verdict::Reviving { of, progress });
        }
        held_for.insert(of, seconds);
    }
}

pub fn retry_when_all_are_down(
    (clock, tuning, rules): (Res<Clock>, Res<CombatTuning>, Res<LevelRules>),
    living: Query<(&Id, &Health)>,
    players: Query<&Health, (With<Avatar>, Without<Stalled>)>,
    mut verdicts: MessageWriter<Verdict>,
    mut down_for: Local<f32>,
) {
    let is_lost = !players.is_empty() && players.iter().all(Health::is_down);
    *down_for = if is_lost { *down_for + clock.dt } else { 0.0 };
    if *down_for > tuning.player.retry_after.0 {
        verdicts.write(Verdict::Retry { checkpoint: rules.checkpoint });
        for (&of, health) in living.iter().filter(|(_, it)| it.current < it.full || it.is_down()) {
            verdicts.write(Verdict::Health { of, health: health.full });
        }
    }
}
