//! Light that shows in the air: trip beams, torches, and where a camera is looking.

use bevy::prelude::*;
use parapet_core::{
    guard::Guard,
    light::Torch,
    math::Pose,
    physics::Solids,
    security::{Beam, Power, Supply},
};

use super::{
    strokes::Strokes,
    tuning::{EffectTuning, ShaftTuning},
};
use crate::culling::ViewCone;

/// A shaft is that many streaks, each wider and longer than the last.
const PIECES: u8 = 3;

pub fn draw_beams(
    (tuning, solids, cone): (Res<EffectTuning>, Solids, Res<ViewCone>),
    (beams, cameras): (Query<(&Beam, &Pose, &Power)>, Query<(&Guard, &Power)>),
    torches: Query<&Torch>,
    mut strokes: ResMut<Strokes>,
) {
    let end = |from: Vec3, travel: Vec3| {
        from + solids
            .opaque_ray(from, travel)
            .map_or(travel, |it| travel.clamp_length_max(it.distance))
    };
    for (beam, pose, _) in beams.iter().filter(|it| it.2.is_on) {
        strokes.line(pose.pos, end(pose.pos, beam.to - pose.pos), tuning.trip_beam);
    }
    let watching = cameras.iter().filter(|it| it.1.is_on && it.1.supply == Supply::Security);
    let lenses = watching.map(|(it, _)| (Pose::new(it.pos, it.gaze_rotation()), &tuning.camera));
    let lit = torches.iter().filter(|it| it.is_lit()).map(|it| (it.pose, &tuning.torch));
    for (pose, &ShaftTuning { lens, shaft, length }) in lenses.chain(lit) {
        if !cone.sees(pose.pos, length.0) {
            continue;
        }
        let far = end(pose.pos, pose.forward() * length.0);
        strokes.dot(pose.pos + pose.forward() * lens.width.0 / 2.0, lens);
        for share in (1..=PIECES).map(|nth| f32::from(nth) / f32::from(PIECES)) {
            let from = pose.pos.lerp(far, share * share / 4.0);
            strokes.streak(from, pose.pos.lerp(far, share), shaft.scaled(share * share));
        }
    }
}
