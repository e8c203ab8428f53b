//! Brings in the guards that the alarm has called, on every machine, and takes them away on a retry.

use bevy::prelude::*;
use parapet_core::{
    guard::GuardPlacement,
    id::Id,
    security::{Alarm, AlarmSystem},
};

pub fn match_alarm(
    mut commands: Commands,
    (alarm, system): (Res<Alarm>, Res<AlarmSystem>),
    guards: Query<(Entity, &Id), With<GuardPlacement>>,
) {
    for (nth, called) in system.reinforcements.iter().enumerate() {
        match (guards.iter().find(|it| *it.1 == called.id), nth < alarm.arrived.into()) {
            (None, true) => _ = commands.spawn((called.placement.clone(), called.id)),
            (Some((guard, _)), false) => commands.entity(guard).despawn(),
            _ => {}
        }
    }
}
