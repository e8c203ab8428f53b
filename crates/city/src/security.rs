//! Puts a level's lamps, beams, circuits and alarm in the world.

use bevy::prelude::*;
use parapet_core::{
    damage::Hull,
    id::IdAllocator,
    math::Pose,
    mission::Goal,
    security::{Alarm, AlarmPanel, AlarmSystem, Beam, Power, Reinforcement, Supply},
};

use crate::{
    file::{AlarmEntry, LevelFile},
    lamps::LampEntry,
};

/// The sizes of their models, and as much again behind a wall.
const EMITTER_SIZE: Vec3 = Vec3::new(0.14, 0.18, 0.16);
const PANEL_SIZE: Vec3 = Vec3::new(0.3, 0.4, 0.18);
/// Metres round a bulb. A round must meet the lamp before the block that it is drawn with.
const BULB_MARGIN: f32 = 0.07;

pub fn spawn_devices(world: &mut World, level: &LevelFile, lamps: &[LampEntry]) {
    let (mut ids, security) = (IdAllocator::for_devices(), Power::from(Supply::Security));
    for entry in lamps {
        let lamp = (entry.lamp, entry.pose(), Power::from(Supply::Lighting), ids.allocate());
        match entry.bulb {
            Some(bulb) => world.spawn((lamp, Hull(2.0 * (bulb.half_size + BULB_MARGIN)))),
            None => world.spawn(lamp),
        };
    }
    for &(from, to) in &level.beams {
        let pose = Pose::from(&Transform::from_translation(from.0).looking_at(to.0, Vec3::Y));
        world.spawn((Beam { to: to.0 }, pose, Hull(EMITTER_SIZE), security, ids.allocate()));
    }
    for &spot in level.alarm.iter().flat_map(|alarm| &alarm.panels) {
        world.spawn((AlarmPanel, Pose::from(spot), Hull(PANEL_SIZE), security, ids.allocate()));
    }
    world.spawn_batch(level.circuits.clone());
}

pub fn has_alarm(level: &LevelFile) -> bool {
    let mut objectives = level.mission.iter().flat_map(|it| &it.objectives);
    level.alarm.is_some()
        || objectives.any(|it| matches!(it.goal, Goal::Work { is_alarm: true, .. }))
}

pub fn install_alarm(world: &mut World, alarm: Option<AlarmEntry>, ids: &mut IdAllocator) {
    let is_installed = alarm.is_some();
    let alarm = alarm.unwrap_or_default();
    let squads = alarm.help.iter().enumerate();
    let reinforcements = squads
        .flat_map(|(squad, guards)| guards.iter().map(move |it| (squad, it)))
        .map(|(squad, it)| Reinforcement { squad, id: ids.allocate(), placement: it.placement() })
        .collect();
    world.insert_resource(AlarmSystem { is_installed, is_armed: is_installed, reinforcements });
    world.insert_resource(Alarm::default());
}
