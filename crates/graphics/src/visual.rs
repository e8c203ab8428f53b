//! Ties each drawn entity to the game's entity that it shows.

use bevy::{
    prelude::*,
    world_serialization::{WorldInstance, WorldInstanceSpawner},
};
use parapet_core::math::Pose;

use crate::schedule::Draw;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, follow_subjects.in_set(Draw));
}

/// The game's entity that this one draws. It is not a Bevy relationship, since that would add a
/// component to the subject, and so change the order in which gameplay meets its entities.
#[derive(Component, Clone, Copy, Deref)]
#[require(Transform, Visibility)]
pub struct VisualOf(pub Entity);

/// A visual that is despawned with its subject, and does not copy its pose.
#[derive(Component, Default)]
pub struct ManualTransform;

fn follow_subjects(
    mut commands: Commands,
    mut drawn: Query<(Entity, &VisualOf, &mut Transform, Has<ManualTransform>)>,
    subjects: Query<Option<&Pose>>,
    (spawner, instances): (Res<WorldInstanceSpawner>, Query<&WorldInstance>),
) {
    for (entity, subject, mut transform, is_manual) in &mut drawn {
        match subjects.get(**subject) {
            Ok(Some(&pose)) if !is_manual => drop(transform.set_if_neq(pose.into())),
            Ok(_) => {}
            // Bevy panics if a model arrives for an entity that has gone.
            Err(_) if instances.get(entity).is_ok_and(|it| !spawner.instance_is_ready(**it)) => {}
            Err(_) => commands.entity(entity).despawn(),
        }
    }
}
