//! Animates a guard. It places the head, the gun and the hands, and the body is solved from those
//! as a player's is, so that a server with no renderer has the same hit boxes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::NpcAvatar,
    damage::Reaction,
    guard::Guard,
    id::Id,
    math::{Pose, Side, horizontal},
    physics::Solids,
    time::Clock,
};

use super::{
    animator::{GuardAnimator, scaled},
    ragdoll::Ragdoll,
};
use crate::data::{AnimationTuning, GuardKind, Reactions};

pub fn start_reactions(
    mut verdicts: MessageReader<Verdict>,
    mut guards: Query<(&Id, &mut GuardAnimator)>,
) {
    for verdict in verdicts.read() {
        let (Verdict::Impaired { target: who, .. } | Verdict::GuardFired { guard: who, .. }) =
            *verdict
        else {
            continue;
        };
        for (_, mut animator) in guards.iter_mut().filter(|(id, _)| **id == who) {
            match *verdict {
                Verdict::Impaired { reaction, side, .. } => {
                    animator.reaction = Some((reaction, side, 0.0))
                }
                _ => animator.since_shot = Some(0.0),
            }
        }
    }
}

pub fn animate(
    (clock, tuning, reactions): (Res<Clock>, Res<AnimationTuning>, Res<Reactions>),
    solids: Solids,
    mut guards: Query<
        (&Guard, &GuardKind, &mut GuardAnimator, &mut Pose, Option<&mut NpcAvatar>),
        Without<Ragdoll>,
    >,
) {
    for (guard, kind, mut animator, mut pose, npc) in &mut guards {
        animator.find_mode(guard, kind, &tuning, &solids);
        animator.advance(guard, kind, &tuning, clock.dt);
        animator.reaction.take_if(|(reaction, _, age)| *age > reactions.of(*reaction).amount.end());
        let jolt = animator.reaction.map_or([Pose::IDENTITY; 2], |(reaction, side, age)| {
            let clip = reactions.of(reaction);
            let is_sided = matches!(reaction, Reaction::SpoiledAim | Reaction::Stumble);
            let side = if is_sided { side } else { Side::Right };
            [clip.head, clip.gun]
                .map(|far| scaled(Pose::from(far).for_side(side), clip.amount.at(age)))
        });
        let breath = (clock.time / f64::from(tuning.breath.1.0.max(f32::EPSILON))).fract() as f32;
        let breath = (breath * TAU + guard.heading.sin()).sin();
        *pose = Pose::new(guard.pos, Quat::from_rotation_y(guard.heading));
        match npc {
            Some(mut npc) => {
                let avatar = animator.pose_walker(guard, kind, jolt, breath, &tuning);
                *npc = NpcAvatar { avatar, is_limp: false };
            }
            None if kind.is_mounted() => {
                animator.gun = Pose::new(*pose * kind.turret, guard.gaze_rotation());
            }
            None => {
                let flat = horizontal(animator.velocity);
                let tilt = Vec3::Y.cross(flat).normalize_or_zero()
                    * tuning.drone_tilt.at(flat.length()).to_radians();
                let hover = Pose::new(
                    guard.pos + Vec3::Y * tuning.drone_bob.0 * breath,
                    Quat::from_scaled_axis(tilt) * pose.rot,
                );
                *pose = hover * jolt[0];
                animator.gun = Pose::new(*pose * kind.turret, guard.gaze_rotation());
            }
        }
    }
}
