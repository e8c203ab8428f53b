//! Measures the light on each player, with that of their muzzle flashes.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    guard::NoiseKind,
    light::{Exposure, LightTuning, Lighting, Torch},
    time::Clock,
};

/// Where each recent loud shot was fired, and for how many seconds more that gives a player away.
#[derive(Resource, Default)]
pub struct MuzzleFlashes(Vec<(Vec3, f32)>);

pub fn note_flashes(
    (clock, tuning): (Res<Clock>, Res<LightTuning>),
    mut verdicts: MessageReader<Verdict>,
    mut flashes: ResMut<MuzzleFlashes>,
) {
    flashes.0.iter_mut().for_each(|flash| flash.1 -= clock.dt);
    flashes.0.retain(|flash| flash.1 > 0.0);
    for verdict in verdicts.read() {
        if let Verdict::Noise { kind: NoiseKind::Shot, pos, range } = *verdict
            && range > tuning.flash.louder_than.0
        {
            flashes.0.push((pos, tuning.flash.lasts.0));
        }
    }
}

pub fn measure(
    (clock, lighting, flashes): (Res<Clock>, Lighting, Res<MuzzleFlashes>),
    torches: Query<&Torch>,
    mut players: Query<(&Avatar, &mut Exposure)>,
) {
    let is_due = clock.has_beat(lighting.tuning.measured_every.0);
    for (avatar, mut exposure) in &mut players {
        let is_near =
            |flash: &(Vec3, _)| flash.0.distance(avatar.head.pos) < lighting.tuning.flash.within.0;
        if flashes.0.iter().any(is_near) {
            *exposure = Exposure { light: 1.0, is_torchlit: false, is_in_flash: true };
        } else if is_due || exposure.is_added() {
            *exposure = lighting.exposure(avatar.harness(), torches);
        }
    }
}
