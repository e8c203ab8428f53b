//! What leaves a muzzle: a flash, smoke and a tracer.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    courier::CourierIndex,
    id::Id,
    math::Pose,
    physics::Solids,
    time::Clock,
};
use parapet_guards::{GuardAnimator, GuardKind};
use parapet_guns::Spec;

use super::{
    flashes::{Flash, FlashLimiter},
    particles::Particles,
    tuning::EffectTuning,
};

#[derive(SystemParam)]
pub struct FlashSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    clock: Res<'w, Clock>,
    limiter: ResMut<'w, FlashLimiter>,
    active: Query<'w, 's, &'static mut Flash>,
}

impl FlashSpawner<'_, '_> {
    fn trigger(&mut self, of: Entity, size: f32, is_own: bool) {
        let last_shot_at = self.clock.time;
        if let Some(mut flash) = self.active.iter_mut().find(|flash| flash.of == of) {
            flash.last_shot_at = last_shot_at;
        } else if self.limiter.allow(last_shot_at, is_own) {
            self.commands.spawn(Flash { of, size, last_shot_at });
        }
    }
}

pub fn show_shots(
    (me, tuning, solids): (Res<CourierIndex>, Res<EffectTuning>, Solids),
    (mut claims, mut verdicts): (MessageReader<Claimed>, MessageReader<Verdict>),
    guns: Query<(Entity, &Id, &Pose, &Spec)>,
    guards: Query<(Entity, &Id, &GuardAnimator, &GuardKind)>,
    (mut flashes, mut particles): (FlashSpawner, ResMut<Particles>),
) {
    let news: Vec<_> = verdicts.read().collect();
    let own = claims.read().filter_map(|claimed| match claimed.claim {
        Claim::Shot { gun, from, dir, .. } if Some(claimed.by) == me.local() => {
            Some((gun, from, dir, true))
        }
        _ => None,
    });
    let partners = news.iter().filter_map(|verdict| match **verdict {
        Verdict::Fired { by, gun, from, dir } if Some(by) != me.local() => {
            Some((gun, from, dir, false))
        }
        _ => None,
    });
    for (gun, from, dir, is_own) in own.chain(partners) {
        if let Some((entity, _, &pose, spec)) = guns.iter().find(|(_, id, ..)| **id == gun) {
            let (muzzle, range) = (pose * spec.muzzle, spec.range.0);
            let flown = solids.opaque_ray(from, dir * range).map_or(range, |wall| wall.distance);
            flashes.trigger(entity, 10_f32.powf(spec.shot.volume.0 / 20.0), is_own);
            particles.trace(&tuning.tracer, muzzle.pos, from + dir * flown);
            particles.spray(&tuning.muzzle_smoke, muzzle.pos, muzzle.forward());
        }
    }
    for verdict in news {
        if let Verdict::GuardFired { guard, to } = *verdict
            && let Some((entity, _, animator, kind)) =
                guards.iter().find(|(_, id, ..)| **id == guard)
        {
            let muzzle = animator.gun * kind.muzzle;
            flashes.trigger(entity, tuning.flash.guards_size.0, false);
            particles.trace(&tuning.guards_tracer, muzzle.pos, to);
            particles.spray(&tuning.muzzle_smoke, muzzle.pos, muzzle.forward());
        }
    }
}
