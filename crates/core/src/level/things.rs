//! The things that a level is strewn with. Each is only a name and a place until it is disturbed.

use bevy::prelude::*;

use crate::{
    id::Id,
    item::{ItemKind, ItemRecord, Ownership, ThingName},
    math::Pose,
    physics::SpatialIndex,
};

/// A thing that still lies where the level put it. It has none of an item's other components, so
/// no system goes over it: find it through [`PlacedThings`].
#[derive(Component, Clone, Debug)]
#[require(Pose)]
pub struct Dormant(pub ThingName);

/// What is left of a thing that has been broken or lost.
#[derive(Component)]
pub struct Broken;

/// Every thing as it was placed, in the order of their ids.
#[derive(Resource, Default, Deref)]
pub struct PlacedThings(SpatialIndex<PlacedThing>);

pub struct PlacedThing {
    /// It stays the same when the thing becomes an item.
    pub entity: Entity,
    pub record: ItemRecord,
}

impl PlacedThings {
    /// In one game.
    pub const MOST: usize = 4096;

    /// Spawns it too. Its id must be later than any so far.
    pub fn place(world: &mut World, id: Id, name: ThingName, pose: Pose) {
        let entity = world.spawn((id, Dormant(name.clone()), pose)).id();
        let (kind, ownership) = (ItemKind::Thing(name), Ownership::Resting);
        let record = ItemRecord { id, kind, ownership, pose, rounds: 0 };
        world.resource_mut::<Self>().0.add(PlacedThing { entity, record }, (pose.pos, Vec3::ZERO));
    }

    pub fn get(&self, id: Id) -> Option<&PlacedThing> {
        Some(&self.all()[self.all().binary_search_by_key(&id, |it| it.record.id).ok()?])
    }
}
