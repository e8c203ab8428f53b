//! Keeps each machine's copy of everyone's health in step with the authority's.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::{Health, Victim},
    id::Id,
};

use crate::tuning::CombatTuning;

pub fn give_players_health(
    mut commands: Commands,
    tuning: Res<CombatTuning>,
    newcomers: Query<Entity, (With<Avatar>, With<Id>, Without<Health>)>,
) {
    for player in &newcomers {
        let health = Health::new(Victim::Player, tuning.player.health.0);
        commands.entity(player).insert(health);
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
        let out = living.iter().filter(|(_, health)| health.is_unconscious);
        verdicts.write_batch(out.map(|(&target, _)| Verdict::KnockedOut { target }));
    }
}

pub fn sync_health(
    mut verdicts: MessageReader<Verdict>,
    mut living: Query<(&Id, &mut Health)>,
    // Of partners whose first pose has yet to arrive.
    mut early: Local<BTreeMap<Id, f32>>,
) {
    for (id, mut health) in living.iter_mut().filter(|(id, _)| id.is_player()) {
        health.current = early.remove(id).unwrap_or(health.current);
    }
    for verdict in verdicts.read() {
        let (Verdict::Health { of, .. }
        | Verdict::Reviving { of, .. }
        | Verdict::KnockedOut { target: of }) = *verdict
        else {
            continue;
        };
        match (verdict, living.iter_mut().find(|(id, _)| **id == of)) {
            (&Verdict::Health { health: current, .. }, Some((_, mut health))) => {
                (health.current, health.revival, health.is_unconscious) = (current, 0.0, false);
            }
            (Verdict::KnockedOut { .. }, Some((_, mut health))) => {
                health.is_unconscious = !of.is_player()
            }
            (&Verdict::Health { health, .. }, None) if of.is_player() => {
                _ = early.insert(of, health)
            }
            (&Verdict::Reviving { progress, .. }, Some((_, mut health))) => {
                health.revival = progress
            }
            _ => {}
        }
    }
}
