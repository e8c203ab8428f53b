//! Lets each courier's [`Autopilot`] write their controls.

use bevy::prelude::*;
use parapet_core::{
    courier::{CourierApp, CourierIndex},
    frame::Frame,
    input::Controls,
    time::Clock,
};
use parapet_snapshot::Snapshot;

use crate::autopilot::{Autopilot, Next};

/// The pilot takes its courier's events, so another snapshot of that courier lacks them.
pub fn plugin(app: &mut App) {
    app.keep_across_levels_if_present::<Autopilot>().add_systems(PreUpdate, write_controls);
}

fn write_controls(world: &mut World) {
    let seconds = world.resource::<Frame>().duration;
    let index = world.resource::<CourierIndex>();
    let (couriers, local): (Vec<_>, _) = (index.iter().collect(), index.local());
    // Only the local player has anything to do in a pause: the menu.
    let is_paused = world.resource::<Clock>().is_paused();
    let can_act = |player| seconds > 0.0 && (!is_paused || Some(player) == local);
    for (player, courier) in couriers.into_iter().filter(|&(player, _)| can_act(player)) {
        // It is taken out, since a snapshot needs the whole world.
        let Some(mut autopilot) = world.entity_mut(courier).take::<Autopilot>() else {
            continue;
        };
        let next = autopilot.next_controls(seconds, || {
            Snapshot::take(world, player).expect("the index has this courier")
        });
        world.entity_mut(courier).insert(autopilot);
        let written = match Some(player) == local {
            true => Some(world.resource_mut::<Frame>().map_unchanged(|frame| &mut frame.controls)),
            false => world.get_mut::<Controls>(courier),
        };
        match (written, next) {
            (Some(mut written), Next::Controls(controls)) => *written = controls,
            (Some(mut written), Next::Finished(_)) => written.let_go_of_sticks(),
            (None, _) => {}
        }
    }
}
