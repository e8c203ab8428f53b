//! What a round throws up where it ends, by what it strikes.

use bevy::prelude::*;
use parapet_city::Blocks;
use parapet_core::{
    authority::Verdict, avatar::Avatar, courier::LocalPlayer, id::Id, level::Pane, math::Pose,
    physics::Solids,
};
use parapet_guards::GuardAnimator;
use parapet_scenery::{Debris, Finishes};

use super::{decals::DecalSpawner, particles::Particles, tuning::EffectTuning};

/// Metres from a round's end within which a surface is taken to have stopped it.
const REACH: f32 = 0.05;

pub fn show_impacts(
    (tuning, finishes): (Res<EffectTuning>, Res<Finishes>),
    (solids, blocks): (Solids, Blocks),
    mut verdicts: MessageReader<Verdict>,
    guards: Query<(&Id, &GuardAnimator)>,
    victims: Query<(Entity, &Id, Option<(&Pane, &Pose)>), Without<LocalPlayer>>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    (mut particles, mut decals): (ResMut<Particles>, DecalSpawner),
) {
    for verdict in verdicts.read() {
        let on_wall = match *verdict {
            Verdict::Impact { pos, normal } => Some((pos, normal)),
            Verdict::GuardFired { guard, to } => {
                guards.iter().find(|(id, _)| **id == guard).and_then(|(_, animator)| {
                    let near = (to - animator.gun.pos).normalize_or_zero() * REACH;
                    Some((to, solids.opaque_ray(to - near, 2.0 * near)?.normal))
                })
            }
            Verdict::Hit { target, pos, .. } => {
                let toward = (viewer.head.pos - pos).normalize_or_zero();
                match victims.iter().find(|(_, id, _)| **id == target) {
                    Some((pane, _, Some((Pane(size), pose)))) => {
                        let through = pose.rot * Vec3::AXES[size.min_position()];
                        particles.spray(&tuning.glass, pos, toward);
                        decals.spawn(
                            Debris::Glass,
                            pos,
                            through * through.dot(toward).signum(),
                            Some(pane),
                        );
                    }
                    Some(_) => particles.spray(&tuning.armour, pos, toward),
                    None => {}
                }
                None
            }
            _ => None,
        };
        if let Some((pos, normal)) = on_wall {
            // What is no block is a crate or a console.
            let debris =
                blocks.surface_near(pos, REACH).map_or(Debris::Sparks, |it| finishes[it].debris);
            let sprays = match debris {
                Debris::Dust => &tuning.dust,
                Debris::Sparks => &tuning.sparks,
                Debris::Glass => &tuning.glass,
                Debris::Leaves => &tuning.leaves,
            };
            particles.spray(sprays, pos, normal);
            decals.spawn(debris, pos, normal, None);
        }
    }
}
