//! Works out health from damage, for everything that has it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{Avatar, Clock, Damage, Health, Id, Verdict};

use crate::tuning::CombatTuning;

pub fn give_players_health(
    mut commands: Commands,
    tuning: Res<CombatTuning>,
    newcomers: Query<Entity, (With<Avatar>, With<Id>, Without<Health>)>,
) {
    for player in &newcomers {
        let health = Health::new(tuning.player.health.0);
        commands.entity(player).insert(health);
    }
}

pub fn wound(
    mut damage: MessageReader<Damage>,
    tuning: Res<CombatTuning>,
    mut living: Query<(&Id, &mut Health)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for &Damage { target, cause, zone, amount, pos } in damage.read() {
        let damage = amount * tuning.multiplier(zone);
        verdicts.write(Verdict::Hit { target, cause, zone, damage, pos });
        let standing = living.iter_mut().filter(|(_, health)| !health.is_down());
        for (_, mut health) in standing.filter(|(id, _)| **id == target) {
            health.current = (health.current - damage).max(0.0);
            verdicts.write(Verdict::Health { of: target, health: health.current });
            if health.is_down() {
                verdicts.write(Verdict::Killed { target });
            }
        }
    }
}

pub fn recover(
    clock: Res<Clock>,
    tuning: Res<CombatTuning>,
    living: Query<(&Id, &Health)>,
    mut verdicts: MessageWriter<Verdict>,
    mut down_since: Local<BTreeMap<Id, f64>>,
) {
    let earlier = std::mem::take(&mut *down_since);
    for (&id, health) in living.iter().filter(|(_, health)| health.is_down()) {
        let since = earlier.get(&id).copied().unwrap_or(clock.time);
        if clock.time - since < tuning.recovery.0.into() {
            down_since.insert(id, since);
        } else {
            verdicts.write(Verdict::Health { of: id, health: health.full });
        }
    }
}

pub fn inform_newcomers(
    newcomers: Query<(), Added<Avatar>>,
    living: Query<(&Id, &Health)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    if !newcomers.is_empty() {
        for (&of, health) in living.iter().filter(|(_, health)| health.current < health.full) {
            verdicts.write(Verdict::Health { of, health: health.current });
        }
    }
}

pub fn settle_health(mut verdicts: MessageReader<Verdict>, mut living: Query<(&Id, &mut Health)>) {
    for verdict in verdicts.read() {
        if let Verdict::Health { of, health: current } = *verdict
            && let Some((_, mut health)) = living.iter_mut().find(|(id, _)| **id == of)
        {
            health.current = current;
        }
    }
}
