//! What every machine works out for itself from a guard's state: its pose, its fall and its voice.

pub mod acting;
mod parts;
pub mod ragdoll;
pub mod voice;

use bevy::prelude::*;
use parapet_core::{
    avatar::NpcAvatar,
    damage::{Health, Hull, Victim},
    guard::{Guard, GuardPlacement},
    math::Pose,
};

use crate::data::{Design, Kind, Kinds};

pub use acting::Acting;
pub use ragdoll::Ragdoll;

pub fn at_post(post: Pose, design: &Design) -> Guard {
    let pitch = post.forward().y.clamp(-1.0, 1.0).asin() + design.sight.rest_pitch.radians();
    Guard { pos: post.pos, heading: post.yaw(), gaze: Vec2::new(post.yaw(), pitch), ..default() }
}

/// Gives a body to each guard that has been placed, and edited data to all of them.
pub fn muster(
    mut commands: Commands,
    kinds: Res<Kinds>,
    mut placements: Query<(Entity, &GuardPlacement, Option<&mut Kind>)>,
) {
    for (entity, placement, kind) in
        placements.iter_mut().filter(|it| it.2.is_none() || kinds.is_changed())
    {
        let Some(design) = kinds.get(&placement.kind).cloned() else {
            commands.entity(entity).despawn();
            continue;
        };
        if let Some(mut kind) = kind {
            kind.0 = design;
            continue;
        }
        let mut guard = commands.entity(entity);
        match design.hull() {
            Some(size) => guard.insert(Hull(size)),
            None => guard.insert(NpcAvatar::default()),
        };
        let health = Health::new(Victim::Guard, design.health.0);
        guard.insert((at_post(placement.post, &design), health, Acting::default(), Kind(design)));
    }
}
