//! Finds the things that lie still, whether they are dormant or items.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    authority::Claim,
    cue::Cue,
    id::Id,
    item::{ItemRecord, Ownership},
    level::{Broken, Dormant, PlacedThing, PlacedThings},
    math::Pose,
    physics::SolidBox,
};

use super::{actor::Actor, item::Motion, spawn::wake};
use crate::data::{Thing, Things};

#[derive(SystemParam)]
pub struct DormantThings<'w, 's> {
    things: Res<'w, Things>,
    placed: Res<'w, PlacedThings>,
    dormant: Query<'w, 's, (&'static Id, &'static Dormant)>,
}

#[derive(Clone, Copy)]
pub struct Lying<'a> {
    pub entity: Entity,
    pub id: Id,
    pub pose: Pose,
    pub thing: &'a Thing,
    /// Of one that is dormant.
    pub record: Option<&'a ItemRecord>,
}

impl DormantThings<'_, '_> {
    /// At least those with any part within `reach`.
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Lying<'_>> {
        self.placed
            .near(point, reach + self.things.largest)
            .into_iter()
            .filter_map(|it| self.lying(it))
    }

    /// The same, of the way from `from` to `from + travel`.
    pub fn along(&self, from: Vec3, travel: Vec3, reach: f32) -> impl Iterator<Item = Lying<'_>> {
        let placed = self.placed.along(from, travel, reach + self.things.largest);
        placed.into_iter().filter_map(|it| self.lying(it))
    }

    pub fn all(&self) -> impl Iterator<Item = Lying<'_>> {
        self.placed.all().iter().filter_map(|it| self.lying(it))
    }

    pub fn get(&self, entity: Entity) -> Option<Lying<'_>> {
        self.lying(self.placed.get(*self.dormant.get(entity).ok()?.0)?)
    }

    fn lying<'a>(&'a self, PlacedThing { entity, record }: &'a PlacedThing) -> Option<Lying<'a>> {
        let thing = self.things.get(&self.dormant.get(*entity).ok()?.1.0)?;
        Some(Lying {
            entity: *entity,
            id: record.id,
            pose: record.pose,
            thing,
            record: Some(record),
        })
    }
}

#[derive(SystemParam)]
pub struct RestingThings<'w, 's> {
    pub dormant: DormantThings<'w, 's>,
    items: Query<'w, 's, (Entity, &'static Id, &'static Pose, &'static Thing, &'static Ownership)>,
}

impl RestingThings<'_, '_> {
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Lying<'_>> {
        let all = self.dormant.near(point, reach).chain(self.awake());
        all.filter(move |it| it.bounds().distance_to(point) <= reach)
    }

    pub fn awake(&self) -> impl Iterator<Item = Lying<'_>> {
        let resting = self.items.iter().filter(|it| *it.4 == Ownership::Resting);
        resting.map(|(entity, &id, &pose, thing, _)| Lying {
            entity,
            id,
            pose,
            thing,
            record: None,
        })
    }
}

impl Lying<'_> {
    pub fn bounds(&self) -> SolidBox {
        self.thing.bounds(self.pose)
    }

    pub fn wake(&self, commands: &mut Commands) {
        if let Some(record) = self.record {
            wake(commands, self.entity, record.clone(), self.thing.clone());
        }
    }

    pub(crate) fn disturb(&self, motion: Motion, actor: &mut Actor) {
        self.wake(&mut actor.commands);
        let loose = Ownership::Loose(actor.player);
        actor.commands.entity(self.entity).try_insert((loose, motion));
        actor.claim(Claim::Disturb { item: self.id });
    }

    pub(crate) fn shatter(&self, actor: &mut Actor) {
        let pos = self.bounds().pose.pos;
        actor.cue(Cue::at(self.thing.material.breaking(), pos));
        self.remove(actor);
    }

    pub(crate) fn remove(&self, actor: &mut Actor) {
        actor.claim(Claim::Break { item: self.id });
        actor.commands.entity(self.entity).try_despawn();
        actor.commands.spawn((self.id, Broken));
    }
}
