//! Describes lamps, trip beams and alarm panels.

use bevy::prelude::*;
use parapet_core::{
    damage::Health,
    guard::Guard,
    id::Id,
    light::Lamp,
    math::Pose,
    security::{Beam, Power},
};

use crate::format::DeviceState;

type DeviceParts<'a> =
    (&'a Id, &'a Pose, &'a Power, Option<&'a Health>, Option<&'a Beam>, Has<Lamp>);

pub type Devices<'w, 's> = Query<'w, 's, DeviceParts<'static>, Without<Guard>>;

pub fn list(devices: &Devices) -> Vec<DeviceState> {
    let describe = |(&id, pose, power, health, beam, is_lamp): (
        &Id,
        &Pose,
        &Power,
        Option<&Health>,
        Option<&Beam>,
        bool,
    )| DeviceState {
        id,
        kind: if is_lamp { "lamp" } else { beam.map_or("panel", |_| "beam") },
        pos: pose.pos,
        to: beam.map(|it| it.to),
        on: power.is_on,
        health: health.map(|it| it.current),
    };
    devices.iter().sort::<&Id>().map(describe).collect()
}
