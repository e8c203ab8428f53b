//! Heat, and the cone of spread that it opens.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::{Stance, Velocity},
    id::PlayerId,
    math::Pose,
    random::GameRng,
    time::Clock,
};
use rand::RngExt;

use crate::{
    data::{GunSpec, HandsTuning},
    state::{gun::Gun, hands::Hands, item::Spec},
};

impl Gun {
    pub fn heat(&self) -> f32 {
        self.heat
    }

    /// Heat stays between the ends of the gun's curve.
    pub fn set_heat(&mut self, heat: f32, spec: &GunSpec) {
        let curve = &spec.spread.heat_to_spread;
        self.heat = heat.max(curve.start()).min(curve.end());
    }

    pub fn add_heat(&mut self, heat: f32, spec: &GunSpec) {
        self.set_heat(self.heat + heat, spec);
    }

    /// The cone's full angle, in degrees.
    pub fn spread(&self) -> f32 {
        self.spread
    }

    /// A turn of −Z to somewhere in the cone.
    pub(super) fn sample_cone(&self, spec: &GunSpec, rng: &mut GameRng) -> Quat {
        let off_centre =
            self.spread.to_radians() / 2.0 * rng.random::<f32>().powf(spec.spread.exponent.0);
        let way = Vec2::from_angle(rng.random::<f32>() * TAU);
        Quat::from_axis_angle(way.extend(0.0), off_centre)
    }
}

pub fn cool(clock: Res<Clock>, mut guns: Query<(&mut Gun, &Spec)>) {
    for (mut gun, spec) in &mut guns {
        let cooling = (gun.recoil.age - spec.spread.cooldown_delay.0).clamp(0.0, clock.dt);
        gun.add_heat(-spec.spread.cooldown.0 * cooling, spec);
    }
}

pub fn measure_spread(
    tuning: Res<HandsTuning>,
    couriers: Query<(&PlayerId, &Hands, &Avatar, &Stance, &Velocity)>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
) {
    for (&player, hands, avatar, stance, velocity) in &couriers {
        for (entity, mut gun, spec) in guns.iter_mut().filter(|it| it.1.operator == Some(player)) {
            let spread = &spec.spread;
            let mut angle = spread.heat_to_spread.at(gun.heat);
            if hands.carrier(entity).is_some() {
                angle += spread.speed_to_spread.at(velocity.length());
                angle *= 1.0.lerp(spread.crouch_multiplier.0, stance.crouch);
                if is_at_eye(gun.steady * spec.sight_line, avatar.head, &tuning) {
                    angle *= spread.aim_multiplier.0;
                }
            }
            let is_true = spread.first_shot_accuracy && gun.heat <= spread.heat_to_spread.start();
            gun.spread = if is_true { 0.0 } else { angle.max(0.0) };
        }
    }
}

fn is_at_eye(sight: Pose, head: Pose, tuning: &HandsTuning) -> bool {
    let eye = head.within(sight).pos;
    eye.xy().length() < tuning.aim.eye_off_axis.0 && (0.0..tuning.aim.eye_behind.0).contains(&eye.z)
}
