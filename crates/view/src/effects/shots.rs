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
use parapet_guards::{Acting, Kind};
use parapet_guns::Spec;

use super::{
    flashes::{Flash, Ration},
    particles::Particles,
    tuning::EffectTuning,
};

#[derive(SystemParam)]
pub struct Flames<'w, 's> {
    commands: Commands<'w, 's>,
    clock: Res<'w, Clock>,
    ration: ResMut<'w, Ration>,
    alight: Query<'w, 's, &'static mut Flash>,
}

impl Flames<'_, '_> {
    fn feed(&mut self, of: Entity, size: f32, is_own: bool) {
        let fed_at = self.clock.time;
        if let Some(mut flash) = self.alight.iter_mut().find(|flash| flash.of == of) {
            flash.fed_at = fed_at;
        } else if self.ration.take(fed_at, is_own) {
            self.commands.spawn(Flash { of, size, fed_at });
        }
    }
}

pub fn show_shots(
    (me, tuning, solids): (Res<CourierIndex>, Res<EffectTuning>, Solids),
    (mut claims, mut verdicts): (MessageReader<Claimed>, MessageReader<Verdict>),
    guns: Query<(Entity, &Id, &Pose, &Spec)>,
    guards: Query<(Entity, &Id, &Acting, &Kind)>,
    (mut flames, mut particles): (Flames, ResMut<Particles>),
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
            flames.feed(entity, 10_f32.powf(spec.shot.volume.0 / 20.0), is_own);
            particles.trace(&tuning.tracer, muzzle.pos, from + dir * flown);
            particles.spray(&tuning.muzzle_smoke, muzzle.pos, muzzle.forward());
        }
    }
    for verdict in news {
        if let Verdict::GuardFired { guard, to } = *verdict
            && let Some((entity, _, acting, kind)) = guards.iter().find(|(_, id, ..)| **id == guard)
        {
            let muzzle = acting.gun * kind.muzzle;
            flames.feed(entity, tuning.flash.guards_size.0, false);
            particles.trace(&tuning.guards_tracer, muzzle.pos, to);
            particles.spray(&tuning.muzzle_smoke, muzzle.pos, muzzle.forward());
        }
    }
}
