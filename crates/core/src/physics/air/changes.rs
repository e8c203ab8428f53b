//! Records where solids have come, gone or moved, so that a map of the air can forget those places.

use bevy::{
    ecs::entity::EntityHashMap,
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use crate::physics::{MovingSolid, SolidBox};

/// Places remembered. With more, as at a change of level, every map starts afresh.
const MOST_PLACES: usize = 256;
/// Metres to which a place is rounded, so that a swinging door makes only a few.
const ROUNDED_TO: f32 = 2.0;
/// Metres round a place that cover where a solid was between two ticks.
const BETWEEN_TICKS: f32 = 0.5;

#[derive(Resource, Default)]
pub struct SolidChanges {
    pub revision: u64,
    /// Each with the revision at which it last changed.
    places: Vec<(Aabb3d, u64)>,
    /// The revision at which `places` was last emptied.
    emptied_at: u64,
    /// Held back until Rapier's queries know of them.
    unpublished: Vec<Aabb3d>,
    /// Where each moving solid was at the last tick.
    moving: EntityHashMap<Aabb3d>,
}

impl SolidChanges {
    /// None if too much has changed to list.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Aabb3d>> {
        let newer = self.places.iter().filter(move |it| it.1 > revision).map(|it| it.0);
        (revision >= self.emptied_at).then_some(newer)
    }
}

pub fn note_added(
    added: On<Add, SolidBox>,
    solids: Query<&SolidBox>,
    mut changes: ResMut<SolidChanges>,
) {
    changes.unpublished.extend(solids.get(added.entity).ok().map(SolidBox::bounds));
}

pub fn note_removed(
    removed: On<Remove, SolidBox>,
    solids: Query<&SolidBox>,
    mut changes: ResMut<SolidChanges>,
) {
    let before = changes.moving.remove(&removed.entity);
    let now = solids.get(removed.entity).ok().map(SolidBox::bounds);
    changes.unpublished.extend(before.into_iter().chain(now));
}

pub fn publish(
    moved: Query<(Entity, &SolidBox), (With<MovingSolid>, Changed<SolidBox>)>,
    mut changes: ResMut<SolidChanges>,
) {
    let SolidChanges { revision, places, emptied_at, unpublished, moving } = &mut *changes;
    for (entity, solid) in &moved {
        unpublished.extend(moving.insert(entity, solid.bounds()));
        unpublished.push(solid.bounds());
    }
    if unpublished.is_empty() {
        return;
    }
    *revision += 1;
    if places.len() + unpublished.len() > MOST_PLACES {
        places.clear();
        unpublished.clear();
        *emptied_at = *revision;
    }
    for place in unpublished.drain(..) {
        let Aabb3d { min, max } = place.grow(Vec3A::splat(BETWEEN_TICKS));
        let place = Aabb3d {
            min: (min / ROUNDED_TO).floor() * ROUNDED_TO,
            max: (max / ROUNDED_TO).ceil() * ROUNDED_TO,
        };
        places.retain(|it| it.0 != place);
        places.push((place, *revision));
    }
}
