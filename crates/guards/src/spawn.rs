//! Gives each placed guard its body, on every machine.

use bevy::prelude::*;
use parapet_core::{
    avatar::NpcAvatar,
    damage::{Health, Hull, Shield, Victim},
    guard::{Guard, GuardPlacement},
    light::Torch,
    math::Pose,
    security::{Power, Supply},
};

use crate::{
    animation::{GuardAnimator, gear::ShieldArm},
    data::{GuardDefinition, GuardKind, GuardKinds},
};

pub fn at_post(post: Pose, definition: &GuardDefinition) -> Guard {
    let pitch = post.forward().y.clamp(-1.0, 1.0).asin() + definition.sight.rest_pitch.radians();
    Guard { pos: post.pos, heading: post.yaw(), gaze: Vec2::new(post.yaw(), pitch), ..default() }
}

/// Gives a body to each guard that has been placed, and edited data to all of them.
pub fn spawn_guards(
    mut commands: Commands,
    kinds: Res<GuardKinds>,
    mut placements: Query<(Entity, &GuardPlacement, Option<&mut GuardKind>)>,
) {
    for (entity, placement, kind) in
        placements.iter_mut().filter(|it| it.2.is_none() || kinds.is_changed())
    {
        let Some(definition) = kinds.get(&placement.kind).cloned() else {
            commands.entity(entity).despawn();
            continue;
        };
        if let Some(mut kind) = kind {
            kind.0 = definition;
            continue;
        }
        let mut guard = commands.entity(entity);
        match definition.hull() {
            Some(size) if definition.is_mounted() => {
                guard.insert((Hull(size), Power::from(Supply::Security)))
            }
            Some(size) => guard.insert((Hull(size), Power::from(Supply::Battery))),
            None => guard.insert(NpcAvatar::default()),
        };
        guard.insert_if(Torch::default(), || definition.leaves_post);
        guard.insert_if((Shield::default(), ShieldArm::default()), || definition.shield.is_some());
        let health = Health::new(Victim::Guard, definition.health.0);
        guard.insert((
            at_post(placement.post, &definition),
            health,
            GuardAnimator::default(),
            GuardKind(definition),
        ));
    }
}
