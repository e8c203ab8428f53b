//! One left-right counter, which never stops. It drives the footsteps and the flat screen's
//! camera. A headset's view gets none of it.

use bevy::prelude::*;
use parapet_core::{
    avatar::Mode,
    cue::{Cue, CueKind},
    curve::Curve,
    input::Device,
    math::{Pose, horizontal},
    time::ease_fraction,
    tuning_file,
    units::*,
};
use serde::Deserialize;

use crate::mover::Moving;

tuning_file!(StepCurves, "tuning/step_cycle.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepCurves {
    roll: (Degrees, Curve<Fraction, Signed>),
    nod: (Degrees, Curve<Fraction, Signed>),
    sway: (Metres, Curve<Fraction, Signed>),
    rise: (Metres, Curve<Fraction, Signed>),
    intensity_by_speed: Curve<MetresPerSecond, Factor>,
    ease: Seconds,
}

#[derive(Component, Default)]
pub struct StepCycle {
    /// The left foot falls at 0, and the right at 0.5.
    pub phase: f32,
    intensity: f32,
    /// From the head to the flat screen's camera.
    pub camera: Pose,
}

pub fn count_steps(moving: &mut Moving, cycle: &mut StepCycle, curves: &StepCurves) {
    let (mass, dt) = (moving.mass(), moving.clock.dt);
    let earlier = cycle.phase;
    cycle.phase = (earlier + dt / (2.0 * mass.step_time.0).max(f32::EPSILON)).fract();

    let is_on_foot = matches!(*moving.me.mode, Mode::Ground | Mode::Wall);
    let speed = horizontal(**moving.me.velocity).length() * f32::from(is_on_foot);
    let wanted = curves.intensity_by_speed.at(speed) * mass.step_intensity.0;
    cycle.intensity = cycle.intensity.lerp(wanted, ease_fraction(dt, curves.ease.0));

    let amount = cycle.intensity
        * moving.settings.camera_motion
        * f32::from(moving.input.device == Device::Flat);
    let at = |size: f32, curve: &Curve<Fraction, Signed>| size * curve.at(cycle.phase) * amount;
    cycle.camera = Pose::new(
        Vec3::new(at(curves.sway.0.0, &curves.sway.1), at(curves.rise.0.0, &curves.rise.1), 0.0),
        Quat::from_rotation_x(at(curves.nod.0.radians(), &curves.nod.1))
            * Quat::from_rotation_z(at(curves.roll.0.radians(), &curves.roll.1)),
    );

    let has_stepped = (earlier < 0.5) != (cycle.phase < 0.5);
    if has_stepped && speed > mass.crouch_speed.0.midpoint(mass.walk_speed.0) {
        let pos = moving.me.body.feet;
        moving.cues.push(Cue::at(CueKind::Footstep, pos).louder_by(mass.loudness.0));
    }
}
