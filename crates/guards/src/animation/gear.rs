//! What a guard carries besides its gun: a torch, and perhaps a shield. Each machine works these
//! out for itself, so neither costs the network anything.

use bevy::prelude::*;
use parapet_core::{
    avatar::NpcAvatar,
    damage::Shield,
    guard::{Activity, Alert, Guard},
    id::Id,
    light::{Lighting, Torch},
    math::Pose,
    time::{Clock, ease_fraction},
};

use super::ragdoll::Ragdoll;
use crate::data::{AnimationTuning, GuardKind};

pub fn work_torches(
    (clock, lighting): (Res<Clock>, Lighting),
    mut guards: Query<(&Id, &Guard, &GuardKind, &mut Torch)>,
) {
    let tuning = &lighting.tuning.torch;
    for (id, guard, kind, mut torch) in &mut guards {
        let pose = kind.eyes(guard) * Pose::from(tuning.worn);
        *torch = Torch { pose, lit_for: torch.lit_for - clock.dt };
        if !guard.alert.is_active() || guard.activity == Activity::Offline {
            torch.lit_for = 0.0;
        } else if clock.has_offbeat(tuning.checked_every.0, id.phase()) {
            let ahead = pose.forward() * tuning.looks_ahead.0;
            let wall = lighting.solids.opaque_ray(pose.pos, ahead);
            let place =
                pose.pos + wall.map_or(ahead, |it| ahead.clamp_length_max(it.distance / 2.0));
            if lighting.exposure(place, []).light < tuning.lit_below.0 {
                torch.lit_for = tuning.stays_lit.0;
            }
        }
    }
}

/// 0 lowered, to 1 raised.
#[derive(Component, Default)]
pub struct ShieldArm(f32);

pub fn hold_shields(
    (clock, tuning): (Res<Clock>, Res<AnimationTuning>),
    mut guards: Query<(
        &Guard,
        &GuardKind,
        &mut ShieldArm,
        &mut Shield,
        &mut NpcAvatar,
        Option<&Ragdoll>,
    )>,
) {
    for (guard, kind, mut arm, mut shield, mut npc, body) in &mut guards {
        let Some(spec) = &kind.shield else {
            continue;
        };
        let is_raised = !guard.is_ducking && guard.alert != Alert::Held;
        arm.0 = arm.0.lerp(is_raised.into(), ease_fraction(clock.dt, tuning.ease.0));
        let (hand, handle) = (&mut npc.avatar.hands.left.pose, Pose::from(spec.handle));
        shield.size = spec.size.0;
        if let Some(body) = body {
            // It lies face up where its arm fell.
            let place = hand.pos.with_y(body.place().y.max(hand.pos.y - spec.size.0.z));
            let flat = Quat::from_rotation_y(guard.heading)
                * Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::Y);
            shield.pose =
                shield.pose.lerp(Pose::new(place, flat), ease_fraction(clock.dt, tuning.ease.0));
            continue;
        }
        let held = Pose::from(spec.lowered).lerp(spec.raised.into(), arm.0);
        shield.pose = Pose::new(guard.pos, Quat::from_rotation_y(guard.heading)) * held;
        *hand = shield.pose * handle;
    }
}
