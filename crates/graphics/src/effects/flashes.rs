//! Muzzle flashes, at a limited rate: faster flashing can bring on a seizure.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;
use parapet_core::{math::Pose, time::Clock};
use parapet_guards::{GuardAnimator, GuardKind};
use parapet_guns::Spec;

use super::{strokes::Strokes, tuning::EffectTuning};

/// In any one second, across the whole view. It is a limit, and so not tuning.
const MOST_FLASHES: usize = 3;

/// A flame at the muzzle of a gun or a guard. Further shots keep it alight, and add no flash.
#[derive(Component)]
pub struct Flash {
    pub(super) of: Entity,
    pub(super) size: f32,
    pub(super) last_shot_at: f64,
}

/// When each flash of the last second began.
#[derive(Resource, Default)]
pub struct FlashLimiter(VecDeque<f64>);

impl FlashLimiter {
    /// One is always kept for the player's own gun.
    pub fn allow(&mut self, now: f64, is_own: bool) -> bool {
        self.0.retain(|began| now - began <= 1.0);
        let is_allowed = self.0.len() + usize::from(!is_own) < MOST_FLASHES;
        self.0.extend(is_allowed.then_some(now));
        is_allowed
    }
}

pub fn draw_flashes(
    mut commands: Commands,
    (clock, tuning, mut strokes): (Res<Clock>, Res<EffectTuning>, ResMut<Strokes>),
    flashes: Query<(Entity, &Flash)>,
    (guns, guards): (Query<(&Pose, &Spec)>, Query<(&GuardAnimator, &GuardKind)>),
) {
    let look = &tuning.flash;
    for (entity, &Flash { of, size, last_shot_at }) in &flashes {
        let on_gun = guns.get(of).map(|(&pose, spec)| pose * spec.muzzle);
        let muzzle = on_gun.or(guards.get(of).map(|(animator, kind)| animator.gun * kind.muzzle));
        let Some(muzzle) = muzzle.ok().filter(|_| clock.time - last_shot_at < look.lasts.0.into())
        else {
            commands.entity(entity).despawn();
            continue;
        };
        let (length, flame) = (look.length.0 * size, look.flame.scaled(size));
        let heart = muzzle * (Vec3::NEG_Z * look.core.width.0 * size / 2.0);
        for petal in 0..look.petals {
            let turn = TAU
                * (f32::from(petal) / f32::from(look.petals) + (last_shot_at * 7.3).fract() as f32);
            let tip = muzzle * (Vec2::from_angle(turn).extend(-0.8) * length * 0.4);
            strokes.streak(heart, tip, flame.scaled(0.6));
        }
        strokes.streak(heart, muzzle * (Vec3::NEG_Z * length), flame);
        strokes.dot(heart, flame.scaled(2.0));
        strokes.dot(heart, look.core.scaled(size));
    }
}
