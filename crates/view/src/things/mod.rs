//! Everything that moves. Each drawn entity follows one of the game's, and goes when it does.

mod air;
mod cars;
mod couriers;
mod figure;
mod fingers;
mod fixtures;
mod gear;
mod glass;
mod goals;
mod guards;
mod guns;
mod label;
mod lasers;
mod markers;
mod marks;
mod name_tags;
mod pointer;
mod props;
mod sights;
mod signs;
mod teleport;
mod wrist;

use bevy::prelude::*;
use parapet_core::math::Pose;

use crate::Draw;

pub use guards::colour_of;
pub use label::label;
pub use sights::ScopeCamera;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (
            air::plugin,
            cars::plugin,
            fixtures::plugin,
            goals::plugin,
            signs::plugin,
            pointer::plugin,
        ),
        gear::plugin,
        couriers::plugin,
        figure::plugin,
        fingers::plugin,
        glass::plugin,
        guards::plugin,
        guns::plugin,
        lasers::plugin,
        (label::plugin, markers::plugin, marks::plugin, name_tags::plugin),
        props::plugin,
        (sights::plugin, teleport::plugin),
        wrist::plugin,
    ))
    .add_systems(PostUpdate, follow_subjects.in_set(Draw));
}

/// The game's entity that this one draws. It is no relationship, since that would add a
/// component to the subject, and so change the order in which gameplay meets its entities.
#[derive(Component, Clone, Copy, Deref)]
#[require(Transform, Visibility)]
pub struct Shows(pub Entity);

/// It goes when its subject does, and takes no pose from it.
#[derive(Component, Default)]
pub struct PlacesItself;

fn follow_subjects(
    mut commands: Commands,
    mut drawn: Query<(Entity, &Shows, &mut Transform, Has<PlacesItself>)>,
    subjects: Query<Option<&Pose>>,
) {
    for (entity, subject, mut transform, places_itself) in &mut drawn {
        match subjects.get(**subject) {
            Ok(Some(&pose)) if !places_itself => drop(transform.set_if_neq(pose.into())),
            Ok(_) => {}
            Err(_) => commands.entity(entity).despawn(),
        }
    }
}

/// Lays a mesh that is a metre long on Y between two points, and scales it across by `width`.
fn stretched(from: Vec3, to: Vec3, width: f32) -> Transform {
    Transform {
        translation: from.midpoint(to),
        rotation: Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        scale: Vec3::new(width, from.distance(to), width),
    }
}
