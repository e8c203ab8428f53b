//! Panes of glass, which are solid for as long as they have health.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use parapet_core::{
    damage::{Health, Hull, Victim},
    level::Pane,
    math::Pose,
    physics::{GLASS, SolidBox, SupportLost, static_box},
    time::Clock,
};

use crate::tuning::CombatTuning;

/// The time until which a pane lets this player through, while the authority's word that it
/// has broken is on its way.
#[derive(Component, Default)]
pub struct PassThrough(pub f64);

pub fn init_panes(
    mut commands: Commands,
    tuning: Res<CombatTuning>,
    panes: Query<(Entity, &Pane), Without<Health>>,
) {
    for (entity, &Pane(size)) in &panes {
        let health = Health::new(Victim::Glass, tuning.glass.health.0);
        commands.entity(entity).insert((health, Hull(size), PassThrough::default()));
    }
}

pub fn match_solids(
    mut commands: Commands,
    clock: Res<Clock>,
    panes: Query<(Entity, &Pane, &Pose, &Health, &PassThrough, Option<&SolidBox>)>,
    mut lost: MessageWriter<SupportLost>,
) {
    for (entity, &Pane(size), &pose, health, pass_through, solid) in &panes {
        match (solid, !health.is_down() && pass_through.0 <= clock.time) {
            (None, true) => drop(commands.entity(entity).insert(static_box(pose, size, GLASS))),
            (Some(&solid), false) => {
                commands.entity(entity).remove::<(SolidBox, Collider)>();
                lost.write(SupportLost(solid));
            }
            _ => {}
        }
    }
}
